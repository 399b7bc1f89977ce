// gpulab: lab=vector-add
// cause: missing-guard
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  sum[i] = a[i] + b[i];
}
