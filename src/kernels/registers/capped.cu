// Each thread keeps 64 values in an array, and repeatedly combines each value with the next. After
// unrolling, every index is a constant, so each value can stay in a register. With a lower register
// limit, some values spill to local memory. More warps then fit on an SM, but they all wait for
// local memory. Watch the spilled bytes.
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
