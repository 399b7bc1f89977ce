// The work is the same, but the distance to the next value now comes from the host. Registers
// cannot be indexed at run time. So if the compiler does not know an index, it puts the whole array
// in local memory, even if many registers are free. Watch the local loads.
constexpr int ring_size = 64;

__global__ void stir_indexed(const unsigned* in, unsigned* out, size_t n, unsigned multiplier,
                             int rounds, unsigned distance) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= n) return;

  unsigned ring[ring_size];
#pragma unroll
  for (int k = 0; k < ring_size; ++k) ring[k] = in[i] * (k + 1);

#pragma unroll 1
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int k = 0; k < ring_size; ++k) {
      ring[k] = ring[k] * multiplier + ring[(k + distance) % ring_size];
    }
  }
  out[i] = ring[0];
}
