// This kernel is wrong on purpose. The last thread needs no other thread's result, so it skips
// __syncthreads(). But every thread of the block must reach the barrier. If one thread skips it,
// the behaviour is undefined.
#include "smoothed.cuh"

__global__ void smooth_twice(const float* in, float* out, size_t n) {
  extern __shared__ float once[];
  const unsigned t = threadIdx.x;
  const size_t i = size_t{blockIdx.x} * blockDim.x + t;

  once[t] = smoothed(in, i, n);
  float next;
  if (t + 1 < blockDim.x) {
    __syncthreads();
    next = once[t + 1];
  } else {
    next = smoothed(in, i + 1, n);
  }
  if (i < n) out[i] = (once[t] + next) / 2;
}
