// gpulab: lab=reduction block=256 tile=4096
// Each thread adds up its own elements, each block combines these sums in a tree, and one thread of
// each block adds the result to the total with an atomic operation.

__global__ void reduce(const float* in, float* total, size_t n) {
  __shared__ float sums[256];
  float own = 0;
  const size_t threads = size_t{gridDim.x} * blockDim.x;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < n; i += threads) own += in[i];
  sums[threadIdx.x] = own;
  for (unsigned half = 128; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0) atomicAdd(total, sums[0]);
}
