// gpulab: lab=vector-add
// cause: off-by-one
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[(i + 1) % n] + b[(i + 1) % n];
}
