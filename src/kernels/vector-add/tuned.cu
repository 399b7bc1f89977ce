// Each thread now adds four pairs, using 16-byte loads. Memory has a long latency, and runs at full
// speed only while enough bytes are in flight (requested but not yet received). Each thread now has
// four times as many in flight. Watch the share of peak bandwidth rise.

constexpr int per_thread = 4;  // One float4.

__global__ void add_tuned(const float* __restrict__ a, const float* __restrict__ b,
                          float* __restrict__ sum, size_t n) {
  // The last block handles the few elements that do not fill a float4, one per thread.
  if (blockIdx.x == gridDim.x - 1) {
    const size_t i = n - n % per_thread + threadIdx.x;
    if (i < n) sum[i] = a[i] + b[i];
    return;
  }
  const size_t first = per_thread * (size_t{blockIdx.x} * blockDim.x + threadIdx.x);
  if (first + per_thread > n) return;
  const float4 x = *reinterpret_cast<const float4*>(a + first);
  const float4 y = *reinterpret_cast<const float4*>(b + first);
  *reinterpret_cast<float4*>(sum + first) = {x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w};
}
