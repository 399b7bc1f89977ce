// gpulab: lab=attention block=64
// A thread has one query, and the block shares each tile of keys and values.
#include <cuda_fp16.h>
#include <math_constants.h>

constexpr int dim = 32, tile = 32;

__global__ void attend(const __half* q, const __half* k, const __half* v, __half* out, int n) {
  __shared__ float k_tile[tile][dim], v_tile[tile][dim];
  const int query = blockIdx.x * blockDim.x + threadIdx.x;
  float own_q[dim], result[dim] = {};
  for (int d = 0; d < dim; ++d) own_q[d] = query < n ? float(q[query * dim + d]) : 0;

  float maximum = -CUDART_INF_F, sum = 0;
  for (int first = 0; first < n; first += tile) {
    const int keys = min(tile, n - first);
    for (int i = threadIdx.x; i < keys * dim; i += blockDim.x) {
      k_tile[i / dim][i % dim] = k[first * dim + i];
      v_tile[i / dim][i % dim] = v[first * dim + i];
    }
    __syncthreads();
    for (int key = 0; key < keys; ++key) {
      float score = 0;
      for (int d = 0; d < dim; ++d) score += own_q[d] * k_tile[key][d];
      score *= rsqrtf(dim);
      const float larger = fmaxf(maximum, score);
      const float rescale = expf(maximum - larger), weight = expf(score - larger);
      maximum = larger;
      sum = sum * rescale + weight;
      for (int d = 0; d < dim; ++d) result[d] = result[d] * rescale + weight * v_tile[key][d];
    }
    __syncthreads();
  }
  for (int d = 0; d < dim && query < n; ++d) out[query * dim + d] = result[d] / sum;
}
