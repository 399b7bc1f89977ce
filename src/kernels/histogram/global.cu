// A plain `bins[value] += 1` reads, adds and writes, and two threads that do so at once lose a
// count. atomicAdd cannot be interrupted. But now the whole GPU queues for 256 addresses.
__global__ void histogram_global(const unsigned char* in, unsigned* bins, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[in[i]], 1);
}
