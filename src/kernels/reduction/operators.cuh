// The operators that a reduction can use. Each has an identity: a value that does not change the
// result, such as 0 for a sum. It is used in place of elements past the end of the array.
#pragma once

#include <math_constants.h>

// CUDA has no atomic minimum or maximum for floats. So this repeats a compare-and-swap until no
// other thread has changed the value between the read and the swap.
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
