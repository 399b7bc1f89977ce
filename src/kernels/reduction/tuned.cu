// There is no second launch now: each block combines its result into the total with one atomic
// operation. A tiny kernel must clear the total first, but this kernel waits for it only at the
// very end. An array that is small enough for one block needs neither that kernel nor the atomic.
// Watch the time at a small --n, such as 2^20.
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
