// gpulab: lab=vector-add
// cause: guard-off-by-one
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) sum[i] = a[i] + b[i];
}
