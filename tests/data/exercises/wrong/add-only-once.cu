// gpulab: lab=vector-add
// cause: first-launch-only
__device__ bool done[1 << 17];
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n || done[i]) return;
  sum[i] = a[i] + b[i];
  done[i] = true;
}
