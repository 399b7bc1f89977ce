// gpulab: lab=matmul block=16x16 tile=16
// cause: missing-barrier
__global__ void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  constexpr int tile = 16;
  __shared__ float of_a[tile][tile], of_b[tile][tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * tile + y, col = blockIdx.x * tile + x;
  float sum = 0;
  for (int start = 0; start < k; start += tile) {
    of_a[y][x] = row < m && start + x < k ? a[size_t(row) * k + start + x] : 0;
    of_b[y][x] = start + y < k && col < n ? b[size_t(start + y) * n + col] : 0;
    __syncthreads();
    for (int i = 0; i < tile; ++i) sum += of_a[y][i] * of_b[i][x];
  }
  if (row < m && col < n) c[size_t(row) * n + col] = sum;
}
