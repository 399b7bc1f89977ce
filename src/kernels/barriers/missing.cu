// This kernel is wrong on purpose. It has no barrier, so a thread may read its neighbour's result
// before it has been written. On a GPU, most elements are still correct in most runs.
#include "smoothed.cuh"

__global__ void smooth_twice(const float* in, float* out, size_t n) {
  extern __shared__ float once[];
  const unsigned t = threadIdx.x;
  const size_t i = size_t{blockIdx.x} * blockDim.x + t;

  once[t] = smoothed(in, i, n);
  const float next = t + 1 < blockDim.x ? once[t + 1] : smoothed(in, i + 1, n);
  if (i < n) out[i] = (once[t] + next) / 2;
}
