// gpulab: lab=reduction block=1 grid=1
__global__ void reduce(const float* in, float* total, size_t n) {
  double sum = 0;
  for (size_t i = 0; i < n; ++i) sum += in[i];
  *total = sum;
}
