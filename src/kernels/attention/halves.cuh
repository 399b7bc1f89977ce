// Tensor cores take their factors as pairs of FP16 values, one pair in a register.
#pragma once

#include <cuda_fp16.h>

__device__ inline unsigned as_halves(float low, float high) {
  const __half2 pair = __floats2half2_rn(low, high);
  return reinterpret_cast<const unsigned&>(pair);
}
