// gpulab: lab=vector-add
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  asm volatile("pmevent 1;");
  if (i < n) sum[i] = a[i] + b[i];
}
