// The branches are the same, but the elements are now assigned so that all threads of a warp take
// the same path. The warp then runs only that path. Watch the active lanes return to 32.
#include "paths.cuh"

template <int Paths>
__global__ void split_by_warp(const unsigned* in, unsigned* out, size_t n, unsigned multiplier,
                              int steps) {
  const size_t thread = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t warp = thread / 32, lane = thread % 32;
  const size_t i = (warp / Paths * 32 + lane) * Paths + warp % Paths;
  if (i < n) out[i] = follow<Paths>(i % Paths, in[i], multiplier, steps);
}
