// Each block now reduces its elements as a tree in shared memory, and the host launches the kernel
// again on the blocks' results until one value is left. There are no atomics, so watch the time
// fall sharply. But the working threads are spread over all warps, so most threads of each warp are
// idle.
#include "operators.cuh"

template <class Op>
__global__ void reduce_interleaved(const float* in, float* partials, size_t n) {
  extern __shared__ float s[];
  const unsigned t = threadIdx.x;
  const size_t i = size_t{blockIdx.x} * blockDim.x + t;
  s[t] = i < n ? in[i] : Op::identity();
  __syncthreads();

  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    if (t % (2 * step) == 0 && t + step < blockDim.x) s[t] = Op::combine(s[t], s[t + step]);
    __syncthreads();
  }
  if (t == 0) partials[blockIdx.x] = s[0];
}
