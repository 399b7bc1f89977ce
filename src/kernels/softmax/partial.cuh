// Online softmax for a team of threads: each has a partial sum, and they combine them.
#pragma once

#include <math_constants.h>

// The sum of exp(x - maximum) over some of a row's values.
struct alignas(8) Partial {
  float maximum, sum;

  // Not minus infinity, since the difference of two infinities is NaN.
  __device__ static Partial empty() { return {-CUDART_MAX_NORMAL_F, 0}; }
};

// Each group of Lanes neighbouring threads combines its partial sums, and all get the result.
template <int Lanes>
__device__ Partial combine(Partial own) {
  float maximum = own.maximum;
  for (int distance = Lanes / 2; distance > 0; distance /= 2)
    maximum = fmaxf(maximum, __shfl_xor_sync(0xffffffff, maximum, distance));
  float sum = own.sum * __expf(own.maximum - maximum);
  for (int distance = Lanes / 2; distance > 0; distance /= 2)
    sum += __shfl_xor_sync(0xffffffff, sum, distance);
  return {maximum, sum};
}

// Each thread of a warp takes one of them.
template <int Count>
__device__ Partial combine(const Partial (&partials)[Count]) {
  const unsigned lane = threadIdx.x % 32;
  return combine<32>(lane < Count ? partials[lane] : Partial::empty());
}

template <int Warps>
__device__ Partial combine_in_block(Partial own) {
  __shared__ Partial of_warp[Warps];
  own = combine<32>(own);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = own;
  __syncthreads();
  return combine(of_warp);
}
