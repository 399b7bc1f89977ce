// Only x and y have swapped roles. Neighbouring lanes now take neighbouring *columns*: they share
// one element of A and read adjacent elements of B. Watch the sectors a request fall.

__global__ void matmul_coalesced(const float* a, const float* b, float* c, int m, int n, int k) {
  const size_t col = blockIdx.x * blockDim.x + threadIdx.x;
  const size_t row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= m || col >= n) return;

  float sum = 0;
  for (size_t i = 0; i < k; ++i) sum += a[row * k + i] * b[i * n + col];
  c[row * n + col] = sum;
}
