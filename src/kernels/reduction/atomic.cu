// Every thread combines its element into the one total. That is correct, but atomics on one
// address take their turns, so the whole GPU works at the pace of a single queue.
#include "operators.cuh"

template <class Op>
__global__ void reduce_atomic(const float* in, float* total, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) Op::combine_atomically(total, in[i]);
}
