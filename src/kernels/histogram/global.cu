// A plain `bins[value] += 1` reads, adds and writes, so two threads that do it at the same time can
// lose a count. atomicAdd does the three steps as one operation. But all threads of the GPU now
// compete for 256 addresses.
__global__ void histogram_global(const unsigned char* in, unsigned* bins, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[in[i]], 1);
}
