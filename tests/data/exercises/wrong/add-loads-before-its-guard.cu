// gpulab: lab=vector-add
// cause: missing-guard
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = a[i] + b[i];
  if (i < n) sum[i] = x;
}
