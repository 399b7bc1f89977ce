// gpulab: lab=reduction
// cause: set-in-kernel
__global__ void reduce(const float* in, float* total, size_t n) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == 0) *total = 0;
  __syncthreads();
  if (i < n) atomicAdd(total, in[i]);
}
