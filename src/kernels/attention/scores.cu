// Attention in three steps, as its formula is written: all the scores, their softmax, and the
// weighted sum of the values. The n x n scores of each head go to global memory and back. Watch the
// sectors stored.
#include <cuda_fp16.h>

#include "../softmax/all_reduce.cuh"

// A block for each query of each head, here and below.
template <int Dim>
__global__ void all_scores(const __half* q, const __half* k, float* scores, int n, bool is_causal) {
  const size_t query = size_t{blockIdx.y} * n + blockIdx.x, first_key = size_t{blockIdx.y} * n;
  for (int key = threadIdx.x; key < n; key += blockDim.x) {
    float dot = 0;
    for (int d = 0; d < Dim; ++d)
      dot += float(q[query * Dim + d]) * float(k[(first_key + key) * Dim + d]);
    scores[query * n + key] = is_causal && key > blockIdx.x ? Max::identity() : dot * rsqrtf(Dim);
  }
}

__global__ void softmax_of_scores(float* scores, int n) {
  float* const row = scores + (size_t{blockIdx.y} * n + blockIdx.x) * n;
  float maximum = Max::identity(), sum = 0;
  for (int key = threadIdx.x; key < n; key += blockDim.x) maximum = fmaxf(maximum, row[key]);
  maximum = block_all_reduce<Max>(maximum);
  for (int key = threadIdx.x; key < n; key += blockDim.x) sum += expf(row[key] - maximum);
  sum = block_all_reduce<Sum>(sum);
  for (int key = threadIdx.x; key < n; key += blockDim.x) row[key] = expf(row[key] - maximum) / sum;
}

// The block has Dim threads.
template <int Dim>
__global__ void weighted_values(const float* weights, const __half* v, __half* out, int n) {
  const size_t query = size_t{blockIdx.y} * n + blockIdx.x, first_key = size_t{blockIdx.y} * n;
  float sum = 0;
  for (int key = 0; key < n; ++key)
    sum += weights[query * n + key] * float(v[(first_key + key) * Dim + threadIdx.x]);
  out[query * Dim + threadIdx.x] = sum;
}
