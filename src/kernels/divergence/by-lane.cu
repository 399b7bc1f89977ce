// Thread i processes element i, which needs path i % Paths. So threads of one warp take different
// branches (divergence). The warp runs one path after the other, and the threads that are not on
// the current path wait. Watch the active lanes.
#include "paths.cuh"

template <int Paths>
__global__ void split_by_lane(const unsigned* in, unsigned* out, size_t n, unsigned multiplier,
                              int steps) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = follow<Paths>(i % Paths, in[i], multiplier, steps);
}
