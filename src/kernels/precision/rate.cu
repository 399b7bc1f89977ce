// The same multiply-adds in three precisions. They work on pairs of numbers, because FP16 is fast
// only when one instruction computes both 16-bit halves of a register.
#include <cuda_fp16.h>

__device__ double2 step(double2 p, double2 m) { return {p.x * m.x + 1, p.y * m.y + 1}; }
__device__ float2 step(float2 p, float2 m) { return {p.x * m.x + 1, p.y * m.y + 1}; }
__device__ __half2 step(__half2 p, __half2 m) { return __hfma2(p, m, {1.0f, 1.0f}); }

constexpr int pairs = 4;  // They are independent, so no instruction waits for the previous one.

template <class Number, class Pair>
__global__ void multiply_add(const float* in, float* out, size_t n, float x_factor, float y_factor,
                             int steps) {
  const size_t first = size_t{blockIdx.x} * blockDim.x * 2 * pairs + threadIdx.x;
  const auto index = [=](int k) { return first + k * blockDim.x; };
  const auto load = [=](int k) { return Number(index(k) < n ? in[index(k)] : 0.0f); };

  Pair values[pairs];
  for (int p = 0; p < pairs; ++p) values[p] = {load(2 * p), load(2 * p + 1)};
  // The factor holds two separate values, because half of Hopper's FP16 units cannot broadcast one
  // value to both halves of a register.
  const Pair factor{Number(x_factor), Number(y_factor)};
#pragma unroll 16
  for (int s = 0; s < steps; ++s) {
    for (Pair& pair : values) pair = step(pair, factor);
  }
  for (int p = 0; p < pairs; ++p) {
    if (index(2 * p) < n) out[index(2 * p)] = float(values[p].x);
    if (index(2 * p + 1) < n) out[index(2 * p + 1)] = float(values[p].y);
  }
}
