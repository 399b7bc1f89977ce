#pragma once

#include "../common/churn.cuh"

// After unrolling, there is one `if` for each path, and each contains its own loop.
template <int Paths>
__device__ unsigned follow(unsigned path, unsigned x, unsigned multiplier, int steps) {
#pragma unroll
  for (unsigned p = 0; p < Paths; ++p) {
    if (path == p) x = churn(x, multiplier, 2 * p + 1, steps);
  }
  return x;
}
