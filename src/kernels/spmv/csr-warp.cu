// One warp for each row. Its threads read neighbouring non-zeros, and add their sums by shuffles. A
// short row leaves threads idle. Watch the sectors per request fall, and the active lanes too.
#include "../reduction/block_reduce.cuh"
#include "../reduction/operators.cuh"

__global__ void spmv_by_warp(const unsigned* starts, const unsigned* columns, const float* values,
                             const float* x, float* y, size_t rows) {
  const size_t row = (size_t{blockIdx.x} * blockDim.x + threadIdx.x) / 32;
  const unsigned lane = threadIdx.x % 32;
  if (row >= rows) return;
  float sum = 0;
  for (unsigned k = starts[row] + lane; k < starts[row + 1]; k += 32)
    sum += values[k] * x[columns[k]];
  sum = warp_reduce<Sum>(sum);
  if (lane == 0) y[row] = sum;
}
