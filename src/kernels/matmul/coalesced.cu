// The only change is that x and y are swapped. Neighbouring threads now compute neighbouring
// *columns*, so they read the same element of A and adjacent elements of B. Watch the sectors per
// request fall.

__global__ void matmul_coalesced(const float* a, const float* b, float* c, int m, int n, int k) {
  const size_t col = blockIdx.x * blockDim.x + threadIdx.x;
  const size_t row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || col >= n) return;

  float sum = 0;
  for (size_t i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
  c[row * n + col] = sum;
}
