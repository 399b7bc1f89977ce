// gpulab: lab=vector-add
// cause: part-never-written
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && i % 2 == 0) sum[i] = a[i] + b[i];
}
