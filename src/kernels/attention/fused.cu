// One kernel, which never stores the scores. A block goes through the keys one tile at a time. With
// online softmax, each warp adds that tile to its query's result, and rescales the result when it
// finds a larger score. Watch the sectors stored fall to those of the output.
#include <cuda_fp16.h>
#include <math_constants.h>

constexpr int queries_per_block = 16;  // One for each warp.
constexpr int keys_per_tile = 32;      // One for each lane.
constexpr unsigned whole_warp = 0xffffffff;

template <int Dim>
__global__ void __launch_bounds__(32 * queries_per_block)
    attend_fused(const __half* q, const __half* k, const __half* v, __half* out, int n,
                 bool is_causal) {
  __shared__ float q_tile[queries_per_block][Dim], k_tile[keys_per_tile][Dim + 1],
      v_tile[keys_per_tile][Dim];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const int query = blockIdx.x * queries_per_block + warp;
  const size_t head = size_t{blockIdx.y} * n * Dim;
  for (int d = lane; d < Dim; d += 32)
    q_tile[warp][d] = query < n ? float(q[head + query * Dim + d]) * rsqrtf(Dim) : 0;

  float maximum = -CUDART_INF_F, own_sum = 0, result[Dim / 32] = {};
  const int end = is_causal ? min(n, (blockIdx.x + 1) * queries_per_block) : n;
  for (int first = 0; first < end; first += keys_per_tile) {
    for (int i = threadIdx.x; i < keys_per_tile * Dim; i += blockDim.x) {
      const bool exists = first + i / Dim < n;
      k_tile[i / Dim][i % Dim] = exists ? float(k[head + first * Dim + i]) : 0;
      v_tile[i / Dim][i % Dim] = exists ? float(v[head + first * Dim + i]) : 0;
    }
    __syncthreads();

    float score = 0;
    for (int d = 0; d < Dim; ++d) score += q_tile[warp][d] * k_tile[lane][d];
    if (first + lane >= n || (is_causal && first + lane > query)) score = -CUDART_INF_F;

    float larger = fmaxf(maximum, score);
    for (int step = 16; step > 0; step /= 2)
      larger = fmaxf(larger, __shfl_xor_sync(whole_warp, larger, step));
    const float weight = expf(score - larger), rescale = expf(maximum - larger);
    maximum = larger;
    own_sum = own_sum * rescale + weight;
    for (float& element : result) element *= rescale;

    for (int key = 0; key < keys_per_tile; ++key) {
      const float weight_of_key = __shfl_sync(whole_warp, weight, key);
      for (int j = 0; j < Dim / 32; ++j) result[j] += weight_of_key * v_tile[key][32 * j + lane];
    }
    __syncthreads();
  }

  float sum = own_sum;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(whole_warp, sum, step);
  for (int j = 0; j < Dim / 32 && query < n; ++j)
    out[head + query * Dim + 32 * j + lane] = result[j] / sum;
}
