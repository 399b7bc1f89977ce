// A whole block now works on each row. Its accesses are coalesced, and the maximum and the sum
// never leave the SM, so one kernel is enough. Watch the sectors per request fall to 4.
#include "all_reduce.cuh"

__global__ void softmax_by_block(const float* in, float* out, size_t cols) {
  in += blockIdx.x * cols;
  out += blockIdx.x * cols;

  float maximum = Max::identity();
  for (size_t col = threadIdx.x; col < cols; col += blockDim.x) maximum = fmaxf(maximum, in[col]);
  maximum = block_all_reduce<Max>(maximum);

  float sum = 0;
  for (size_t col = threadIdx.x; col < cols; col += blockDim.x) sum += expf(in[col] - maximum);
  sum = block_all_reduce<Sum>(sum);

  for (size_t col = threadIdx.x; col < cols; col += blockDim.x)
    out[col] = expf(in[col] - maximum) / sum;
}
