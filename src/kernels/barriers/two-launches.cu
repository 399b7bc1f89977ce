// This kernel does one step, and is launched twice. The second launch starts only when every block
// of the first has finished, which acts as a barrier for the whole grid. The cost is that the first
// step's results are written to global memory and read again.
#include "smoothed.cuh"

__global__ void smooth_once(const float* in, float* out, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = smoothed(in, i, n);
}
