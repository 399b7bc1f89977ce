// gpulab: lab=matmul block=32x8
// cause: stray-index
__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  int col = blockIdx.x * blockDim.x + threadIdx.x, row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || col >= n) return;
  float sums[2] = {};
  for (int j = 0; j <= 2; ++j) sums[j] = 0;
  for (int i = 0; i < k; ++i) sums[0] += a[row * k + i] * b[i * n + col];
  c[row * n + col] = sums[0] + sums[1];
}
