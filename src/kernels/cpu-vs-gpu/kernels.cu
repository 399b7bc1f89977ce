// Two kinds of work. In multiply_add the elements are independent, so the whole GPU can work in
// parallel. In xorshift, a random number generator, each step depends on the previous one, so one
// thread does all the work and the rest of the GPU is idle.
#include "../common/multiply-add.cu"

__global__ void xorshift(const float* seed, float* out, long long steps) {
  unsigned x = *seed;
#pragma unroll 32
  for (long long step = 0; step < steps; ++step) {
    x ^= x << 13;
    x ^= x >> 17;
    x ^= x << 5;
  }
  *out = x;
}
