// Two kinds of work. In multiply_add no element needs another, so every thread of the GPU can help.
// In xorshift, a random number generator, each step needs the one before, so one thread does it all
// while the rest stand idle.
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
