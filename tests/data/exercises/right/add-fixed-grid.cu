// gpulab: lab=vector-add block=96 grid=7
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    sum[i] = a[i] + b[i];
}
