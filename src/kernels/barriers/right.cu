// Smooths the array twice. The second step needs a neighbour's result from the first step, so the
// threads write their results to shared memory and wait at a barrier. A barrier works only within
// one block, so the last thread computes its neighbour's result itself.
#include "smoothed.cuh"

__global__ void smooth_twice(const float* in, float* out, size_t n) {
  extern __shared__ float once[];
  const unsigned t = threadIdx.x;
  const size_t i = size_t{blockIdx.x} * blockDim.x + t;

  once[t] = smoothed(in, i, n);
  __syncthreads();
  const float next = t + 1 < blockDim.x ? once[t + 1] : smoothed(in, i + 1, n);
  if (i < n) out[i] = (once[t] + next) / 2;
}
