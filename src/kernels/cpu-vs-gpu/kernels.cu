// Two kinds of work. In multiply_add no element needs another, so every thread of the GPU can help.
// In square_add each step needs the one before, so one thread does it all while the rest stand
// idle.
#include "../common/multiply-add.cu"

__global__ void square_add(const float* in, float* out, float constant, long long steps) {
  float x = *in;
#pragma unroll 32
  for (long long step = 0; step < steps; ++step) x = fmaf(x, x, constant);
  *out = x;
}
