// gpulab: lab=vector-add
// cause: endless-loop
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  for (size_t i = threadIdx.x; i < n; i += blockIdx.x * blockDim.x) sum[i] = a[i] + b[i];
}
