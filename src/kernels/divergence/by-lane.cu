// Element i needs path i % Paths, and thread i takes element i. So neighbouring lanes disagree, and
// their warp runs each path in turn while the other lanes wait. Watch the active lanes.
#include "paths.cuh"

template <int Paths>
__global__ void split_by_lane(const unsigned* in, unsigned* out, size_t n, unsigned multiplier,
                              int steps) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = follow<Paths>(i % Paths, in[i], multiplier, steps);
}
