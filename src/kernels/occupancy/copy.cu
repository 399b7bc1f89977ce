// A copy in which each thread issues Loads 16-byte loads before it waits for the first. Memory
// stays busy only if enough bytes are in flight (requested but not yet received). More loads per
// thread achieve this just as well as more warps do.

template <int Loads>
__global__ void __launch_bounds__(1024) copy(const float4* in, float4* out, size_t n) {
  const size_t per_block = Loads * blockDim.x;
  size_t first = blockIdx.x * per_block + threadIdx.x;
#pragma unroll 1  // Unrolling would put more loads in flight than were asked for.
  for (; first + (Loads - 1) * blockDim.x < n; first += gridDim.x * per_block) {
    float4 loaded[Loads];
    for (int k = 0; k < Loads; ++k) loaded[k] = in[first + k * blockDim.x];
    for (int k = 0; k < Loads; ++k) out[first + k * blockDim.x] = loaded[k];
  }
#pragma unroll 1
  for (; first < n; first += blockDim.x) out[first] = in[first];
}
