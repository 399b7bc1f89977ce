// Every thread combines its element into one total with an atomic operation. The result is correct,
// but atomic operations on the same address run one at a time, so the kernel is very slow.
#include "operators.cuh"

template <class Op>
__global__ void reduce_atomic(const float* in, float* total, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) Op::combine_atomically(total, in[i]);
}
