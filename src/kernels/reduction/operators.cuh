// What a reduction combines with. Each operator has an identity, which changes nothing when it is
// combined in, and so can stand for the elements past the end of the array.
#pragma once

#include <math_constants.h>

// There is no atomic minimum or maximum of floats, so these retry until no other thread has
// changed the value between their read and their swap.
template <class Op>
__device__ void combine_by_swapping(float* total, float value) {
  int* const bits = reinterpret_cast<int*>(total);
  int seen = __float_as_int(Op::identity());
  while (Op::combine(__int_as_float(seen), value) != __int_as_float(seen)) {
    const int assumed = seen;
    seen = atomicCAS(bits, assumed, __float_as_int(value));
    if (seen == assumed) return;
  }
}

struct Sum {
  __device__ static float identity() { return 0.0f; }
  __device__ static float combine(float a, float b) { return a + b; }
  __device__ static void combine_atomically(float* total, float value) { atomicAdd(total, value); }
};

struct Min {
  __device__ static float identity() { return CUDART_INF_F; }
  __device__ static float combine(float a, float b) { return fminf(a, b); }
  __device__ static void combine_atomically(float* total, float value) {
    combine_by_swapping<Min>(total, value);
  }
};

struct Max {
  __device__ static float identity() { return -CUDART_INF_F; }
  __device__ static float combine(float a, float b) { return fmaxf(a, b); }
  __device__ static void combine_atomically(float* total, float value) {
    combine_by_swapping<Max>(total, value);
  }
};
