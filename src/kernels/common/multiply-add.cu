// A kernel with an adjustable amount of arithmetic: it reads each element, applies `steps`
// multiply-adds, and writes the result. The multiplier comes from the host, so the compiler cannot
// shorten the loop.

constexpr int per_thread = 4;  // One float4.

__global__ void multiply_add(const float* in, float* out, size_t n, float multiplier, int steps) {
  const auto next = [=](float x) { return x * multiplier + 1; };
  const size_t first = per_thread * (size_t{blockIdx.x} * blockDim.x + threadIdx.x);
  if (first + per_thread <= n) {
    float4 q = *reinterpret_cast<const float4*>(in + first);
#pragma unroll 16
    for (int step = 0; step < steps; ++step) q = {next(q.x), next(q.y), next(q.z), next(q.w)};
    *reinterpret_cast<float4*>(out + first) = q;
    return;
  }
  for (size_t i = first; i < n; ++i) {
    float x = in[i];
    for (int step = 0; step < steps; ++step) x = next(x);
    out[i] = x;
  }
}
