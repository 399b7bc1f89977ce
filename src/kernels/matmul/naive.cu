// C = A * B, where A is m x k, B is k x n, and all are stored by rows. Each thread computes one
// element of C. Neighbouring threads compute neighbouring *rows*, so each thread reads A from a
// different sector.

__global__ void matmul_naive(const float* a, const float* b, float* c, int m, int n, int k) {
  const size_t row = blockIdx.x * blockDim.x + threadIdx.x;
  const size_t col = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || col >= n) return;

  float sum = 0;
  for (size_t i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
  c[row * n + col] = sum;
}
