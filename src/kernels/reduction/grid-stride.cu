// In the previous variants, each thread loaded one element and spent most of its time in the tree.
// Now the grid is just large enough to fill the GPU, and each thread first combines many elements
// on its own. The tree is then a tiny part of the work. Watch the bandwidth approach the peak.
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
