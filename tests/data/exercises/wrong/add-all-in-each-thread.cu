// gpulab: lab=vector-add
// cause: too-much-work
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  for (size_t i = 0; i < n; ++i) sum[i] = a[i] + b[i];
}
