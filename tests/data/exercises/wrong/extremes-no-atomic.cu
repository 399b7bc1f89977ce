// gpulab: lab=map-reduce
// cause: missing-atomic
__global__ void square_extremes(const float* in, float* smallest, float* largest, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  *smallest = fminf(*smallest, in[i] * in[i]);
  *largest = fmaxf(*largest, in[i] * in[i]);
}
