// gpulab: lab=reduction
// cause: depends-on-order
__device__ unsigned arrived;

__global__ void reduce(const float* in, float* total, size_t n) {
  const size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(total, in[i]);
  if (threadIdx.x > 0) return;
  if (atomicInc(&arrived, gridDim.x - 1) == gridDim.x - 1) return;
  while (atomicAdd(&arrived, 0) != 0) continue;
}
