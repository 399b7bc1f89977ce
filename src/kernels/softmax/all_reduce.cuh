#pragma once

#include "../reduction/block_reduce.cuh"
#include "../reduction/operators.cuh"

// A reduction whose result goes to every thread of the block.
template <class Op>
__device__ float block_all_reduce(float value) {
  __shared__ float result;
  value = block_reduce<Op>(value);
  if (threadIdx.x == 0) result = value;
  __syncthreads();
  return result;
}
