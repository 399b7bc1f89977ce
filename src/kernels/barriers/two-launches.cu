// One step, launched twice. The second launch starts only when every block of the first has ended,
// so the gap between them is a barrier for the whole grid. Its price is a trip through global
// memory.
#include "smoothed.cuh"

__global__ void smooth_once(const float* in, float* out, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = smoothed(in, i, n);
}
