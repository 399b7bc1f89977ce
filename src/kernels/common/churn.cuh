// Arithmetic to keep a thread busy: `steps` multiply-adds, each of which needs the one before.
// The multiplier comes from the host, so that the compiler cannot work the loop out in advance.
#pragma once

__device__ inline unsigned churn(unsigned x, unsigned multiplier, unsigned increment, int steps) {
#pragma unroll 16
  for (int step = 0; step < steps; ++step) x = x * multiplier + increment;
  return x;
}
