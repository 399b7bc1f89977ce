// The `tuned` variant runs this kernel if B has only one column. Each element of A is then used
// only once, so tiles would not help, and each row of A is a reduction. A block processes either
// one row, or one row per warp.
#include "../common/overlap.cuh"
#include "../reduction/block_reduce.cuh"
#include "../reduction/operators.cuh"

constexpr int loads_in_flight = 8;

__global__ void multiply_by_vector(const float* __restrict__ a, const float* __restrict__ b,
                                   float* c, int m, int k) {
  let_next_kernel_start();
  const size_t row = blockIdx.x * blockDim.y + threadIdx.y;
  if (row >= m) return;

  const int round = loads_in_flight * blockDim.x;
  float sum = 0;
  for (int first = blockIdx.y * round + threadIdx.x; first < k; first += gridDim.y * round) {
    float of_a[loads_in_flight], of_b[loads_in_flight];
    for (int j = 0; j < loads_in_flight; ++j) {
      const int i = first + j * blockDim.x;
      of_a[j] = i < k ? a[row * k + i] : 0;
      of_b[j] = i < k ? b[i] : 0;
    }
    for (int j = 0; j < loads_in_flight; ++j) sum += of_a[j] * of_b[j];
  }
  sum = blockDim.x == 32 ? warp_reduce<Sum>(sum) : block_reduce<Sum>(sum);
  if (threadIdx.x == 0) c[blockIdx.y * m + row] = sum;
}
