// Arithmetic that keeps a thread busy: `steps` multiply-adds, each of which depends on the previous
// one. The multiplier comes from the host, so the compiler cannot compute the result in advance.
#pragma once

__device__ inline unsigned churn(unsigned x, unsigned multiplier, unsigned increment, int steps) {
#pragma unroll 16
  for (int step = 0; step < steps; ++step) x = x * multiplier + increment;
  return x;
}
