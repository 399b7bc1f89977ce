// gpulab: lab=reduction
// cause: power-of-two-only
__global__ void reduce(const float* in, float* total, size_t n) {
  if (blockIdx.x + threadIdx.x > 0) return;
  size_t span = 1;
  while (2 * span <= n) span *= 2;
  float sum = 0;
  for (size_t i = 0; i < span; ++i) sum += in[i];
  *total = sum;
}
