// So far a thread loaded one element and then spent its life in the tree. Now the grid just fills
// the GPU, and each thread first gathers thousands of elements alone, which needs no cooperation.
// The tree's cost all but vanishes: watch the bandwidth approach the peak.
#include "block_reduce.cuh"
#include "operators.cuh"

template <class Op>
__global__ void reduce_grid_stride(const float* in, float* partials, size_t n) {
  const size_t first = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t stride = size_t{gridDim.x} * blockDim.x;

  float value = Op::identity();
  for (size_t i = first; i < n; i += stride) value = Op::combine(value, in[i]);

  value = block_reduce<Op>(value);
  if (threadIdx.x == 0) partials[blockIdx.x] = value;
}
