// gpulab: lab=vector-add
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  unsigned i;
  asm("vadd.u32.u32.u32 %0, %1, %2;" : "=r"(i) : "r"(blockIdx.x * blockDim.x), "r"(threadIdx.x));
  if (i < n) sum[i] = a[i] + b[i];
}
