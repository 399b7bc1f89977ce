// The tree now runs in registers instead of shared memory: each warp reduces with shuffles, and
// only one value per warp goes through shared memory. Watch the barriers fall from one per level of
// the tree to just one.
#include "block_reduce.cuh"
#include "operators.cuh"

template <class Op>
__global__ void reduce_shuffle(const float* in, float* partials, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const float value = block_reduce<Op>(i < n ? in[i] : Op::identity());
  if (threadIdx.x == 0) partials[blockIdx.x] = value;
}
