// gpulab: lab=histogram block=256 tile=16384
// Each block counts into its own bins in shared memory. It processes many bytes, so the cost of
// merging its bins at the end is small.

__global__ void histogram(const unsigned char* in, unsigned* bins, size_t n) {
  __shared__ unsigned own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  const size_t threads = size_t{gridDim.x} * blockDim.x;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < n; i += threads)
    atomicAdd(&own[in[i]], 1);
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}
