// gpulab: lab=reduction
// cause: deep-recursion
__device__ float sum_of(const float* in, size_t count) {
  if (count == 0) return in[0];
  return sum_of(in, count / 2) + sum_of(in + count / 2, count - count / 2);
}

__global__ void reduce(const float* in, float* total, size_t n) {
  if (blockIdx.x == 0 && threadIdx.x == 0) *total = sum_of(in, n);
}
