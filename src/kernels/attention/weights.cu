// The step between cuBLAS's two products: an online softmax of each row of scores, rounded to FP16.
#include <cuda_fp16.h>

#include "../softmax/all_reduce.cuh"

// A block for each query of each head. Rows are `pitch` apart, which is a multiple of 4.
__global__ void weights_of_scores(const float4* scores, __half2* weights, int n, int pitch,
                                  bool is_causal) {
  const size_t row = (size_t{blockIdx.y} * n + blockIdx.x) * pitch;
  const int used = is_causal ? blockIdx.x + 1 : n;
  const auto quad_at = [=](int key) {
    const float none = Max::identity();
    if (key >= used) return float4{none, none, none, none};
    const float4 q = scores[(row + key) / 4];
    return float4{q.x, key + 1 < used ? q.y : none, key + 2 < used ? q.z : none,
                  key + 3 < used ? q.w : none};
  };

  float own_maximum = Max::identity(), own_sum = 0;
#pragma unroll 4
  for (int key = 4 * threadIdx.x; key < used; key += 4 * blockDim.x) {
    const float4 q = quad_at(key);
    const float larger = fmaxf(own_maximum, fmaxf(fmaxf(q.x, q.y), fmaxf(q.z, q.w)));
    own_sum = own_sum * __expf(own_maximum - larger) + __expf(q.x - larger) + __expf(q.y - larger) +
              __expf(q.z - larger) + __expf(q.w - larger);
    own_maximum = larger;
  }
  const float maximum = block_all_reduce<Max>(own_maximum);
  const float inverse = 1 / block_all_reduce<Sum>(own_sum * __expf(own_maximum - maximum));

  const auto weight = [=](float score) { return __expf(score - maximum) * inverse; };
  for (int key = 4 * threadIdx.x; key < n; key += 4 * blockDim.x) {
    const float4 q = quad_at(key);
    weights[(row + key) / 2] = __floats2half2_rn(weight(q.x), weight(q.y));
    weights[(row + key) / 2 + 1] = __floats2half2_rn(weight(q.z), weight(q.w));
  }
}
