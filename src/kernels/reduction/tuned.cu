// The second launch goes: each block combines its result straight into the total, with one atomic.
// A tiny kernel must first clear that total, but this one need not wait for it until the very end.
// An array that one block can take needs neither. Watch the time at a small --n, such as 2^20.
#include "../common/overlap.cuh"
#include "block_reduce.cuh"
#include "gather.cuh"
#include "operators.cuh"

template <class Op>
__global__ void reduce_tuned(const float* __restrict__ in, float* total, size_t n) {
  const float value = block_reduce<Op>(gather<Op>(in, n));
  if (threadIdx.x != 0) return;

  if (gridDim.x == 1) {
    *total = value;
  } else {
    wait_for_last_kernel();
    Op::combine_atomically(total, value);
  }
}
