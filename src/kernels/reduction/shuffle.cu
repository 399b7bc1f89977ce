// The tree moves from shared memory into registers: warps reduce by shuffles, and only one value a
// warp goes through shared memory. One barrier is left, where there was one for every level.
#include "block_reduce.cuh"
#include "operators.cuh"

template <class Op>
__global__ void reduce_shuffle(const float* in, float* partials, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const float value = block_reduce<Op>(i < n ? in[i] : Op::identity());
  if (threadIdx.x == 0) partials[blockIdx.x] = value;
}
