// gpulab: lab=vector-add
// cause: one-block-only
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  int i = threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
}
