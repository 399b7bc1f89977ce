// Each thread keeps a ring of 64 values, and stirs each with the next. Unrolled, every index is a
// constant, so each value can have a register. Under a lower cap some must spill to local memory:
// more warps then fit on an SM, and all of them wait for it. Watch the spilled bytes.
constexpr int ring_size = 64;

template <int MaxRegisters>
__global__ void __maxnreg__(MaxRegisters)
    stir_capped(const unsigned* in, unsigned* out, size_t n, unsigned multiplier, int rounds) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;

  unsigned ring[ring_size];
#pragma unroll
  for (int k = 0; k < ring_size; ++k) ring[k] = in[i] * (k + 1);

#pragma unroll 1
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int k = 0; k < ring_size; ++k) ring[k] = ring[k] * multiplier + ring[(k + 1) % ring_size];
  }
  out[i] = ring[0];
}
