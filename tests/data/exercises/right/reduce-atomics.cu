// gpulab: lab=reduction
__global__ void reduce(const float* in, float* total, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, in[i]);
}
