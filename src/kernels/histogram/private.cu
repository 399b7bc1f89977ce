// Each block now counts into its own bins in shared memory, and adds them to the global bins once
// at the end. While counting, only the threads of one block compete. Watch the global atomics fall.
__global__ void histogram_private(const unsigned char* in, unsigned* bins, size_t n) {
  __shared__ unsigned own[256];
  for (unsigned bin = threadIdx.x; bin < 256; bin += blockDim.x) own[bin] = 0;
  __syncthreads();

  const size_t threads = size_t{gridDim.x} * blockDim.x;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < n; i += threads) {
    atomicAdd(&own[in[i]], 1);
  }
  __syncthreads();

  for (unsigned bin = threadIdx.x; bin < 256; bin += blockDim.x) atomicAdd(&bins[bin], own[bin]);
}
