// Both steps are matrix products, so tensor cores can do them. Each warp now has 16 queries. Their
// scores come out of the first product in the same threads that the second product needs them in,
// so they never leave the registers. Watch the time.
#include <math_constants.h>

#include "../common/fragments.cuh"
#include "halves.cuh"

constexpr int warps = 4, tile = 16 * warps;  // As many queries in a block as keys in a tile.

// Rows past the end are zero. Each row is padded against bank conflicts.
template <int Dim>
__device__ void copy_tile(__half (*to)[Dim + 8], const __half* matrix, int first, int n) {
  for (int i = 8 * threadIdx.x; i < tile * Dim; i += 8 * 32 * warps) {
    *reinterpret_cast<uint4*>(&to[i / Dim][i % Dim]) =
        first + i / Dim < n ? *reinterpret_cast<const uint4*>(&matrix[first * Dim + i]) : uint4{};
  }
}

// A thread's share of one query: two of every eight scores, and of every eight results.
template <int Dim>
struct Query {
  int last_key;
  float maximum, own_sum;

  // Online softmax, which turns the scores into weights. Half is 0 for x and y, and 2 for z and w.
  template <int Half>
  __device__ void weigh(float4 (&scores)[tile / 8], float4 (&result)[Dim / 8], int first) {
    const auto element = [](float4& four, int j) -> float& { return (&four.x)[Half + j]; };
    float larger = maximum;
#pragma unroll
    for (int i = 0; i < tile / 4; ++i) {
      float& score = element(scores[i / 2], i % 2);
      const int key = first + i / 2 * 8 + threadIdx.x % 4 * 2 + i % 2;
      score = key <= last_key ? score * rsqrtf(Dim) : -CUDART_INF_F;
      larger = fmaxf(larger, score);
    }
    for (int step = 1; step < 4; step *= 2)
      larger = fmaxf(larger, __shfl_xor_sync(0xffffffff, larger, step));

    const float rescale = __expf(maximum - larger);
    maximum = larger;
    own_sum *= rescale;
#pragma unroll
    for (int i = 0; i < Dim / 4; ++i) element(result[i / 2], i % 2) *= rescale;
#pragma unroll
    for (int i = 0; i < tile / 4; ++i) {
      float& score = element(scores[i / 2], i % 2);
      own_sum += score = __expf(score - maximum);
    }
  }

  __device__ float sum() const {
    const float of_pair = own_sum + __shfl_xor_sync(0xffffffff, own_sum, 1);
    return of_pair + __shfl_xor_sync(0xffffffff, of_pair, 2);
  }
};

template <int Dim>
__global__ void __launch_bounds__(32 * warps)
    attend_on_tensor_cores(const __half* q, const __half* k, const __half* v, __half* out, int n,
                           bool is_causal) {
  __shared__ __align__(16) __half k_tile[tile][Dim + 8], v_tile[tile][Dim + 8];
  const size_t head = size_t{blockIdx.y} * n * Dim;
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const int row = blockIdx.x * tile + 16 * warp + lane / 4;

  uint4 of_q[Dim / 16];
  copy_tile<Dim>(k_tile, q + head, blockIdx.x * tile, n);
  __syncthreads();
#pragma unroll
  for (int d = 0; d < Dim / 16; ++d) of_q[d] = load_fragment(k_tile, 16 * warp, 16 * d);

  Query<Dim> upper{is_causal ? row : n - 1, -CUDART_INF_F, 0};
  Query<Dim> lower{is_causal ? row + 8 : n - 1, -CUDART_INF_F, 0};
  float4 result[Dim / 8] = {};
  for (int first = 0; first < (is_causal ? (blockIdx.x + 1) * tile : n); first += tile) {
    __syncthreads();
    copy_tile<Dim>(k_tile, k + head, first, n);
    copy_tile<Dim>(v_tile, v + head, first, n);
    __syncthreads();

    float4 scores[tile / 8] = {};
#pragma unroll
    for (int key = 0; key < tile; key += 16) {
#pragma unroll
      for (int d = 0; d < Dim; d += 16) {
        const uint4 of_k = load_fragment(k_tile, key, d);
        multiply(scores[key / 8], of_q[d / 16], of_k.x, of_k.z);
        multiply(scores[key / 8 + 1], of_q[d / 16], of_k.y, of_k.w);
      }
    }
    upper.template weigh<0>(scores, result, first);
    lower.template weigh<2>(scores, result, first);

#pragma unroll
    for (int key = 0; key < tile; key += 16) {
      const float4 left = scores[key / 8], right = scores[key / 8 + 1];
      const uint4 weights{as_halves(left.x, left.y), as_halves(left.z, left.w),
                          as_halves(right.x, right.y), as_halves(right.z, right.w)};
#pragma unroll
      for (int d = 0; d < Dim; d += 16) {
        const uint4 of_v = load_transposed(v_tile, key, d);
        multiply(result[d / 8], weights, of_v.x, of_v.y);
        multiply(result[d / 8 + 1], weights, of_v.z, of_v.w);
      }
    }
  }

  const float upper_sum = upper.sum(), lower_sum = lower.sum();
  __half2* const pairs = reinterpret_cast<__half2*>(out + head) + row * Dim / 2 + lane % 4;
#pragma unroll
  for (int i = 0; i < Dim / 8; ++i) {
    const float4 r = result[i];
    if (row < n) pairs[4 * i] = __floats2half2_rn(r.x / upper_sum, r.y / upper_sum);
    if (row + 8 < n) pairs[4 * Dim + 4 * i] = __floats2half2_rn(r.z / lower_sum, r.w / lower_sum);
  }
}
