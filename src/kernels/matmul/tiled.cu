// Each block now copies one tile of A and one tile of B into shared memory, and its threads read
// from there. Each value that is loaded from global memory is used Tile times. Watch the global
// loads fall.

template <int Tile>
__global__ void matmul_tiled(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[Tile][Tile], b_tile[Tile][Tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const size_t col = blockIdx.x * Tile + x;
  const size_t row = blockIdx.y * Tile + y;

  float sum = 0;
  for (size_t start = 0; start < k; start += Tile) {
    // Elements past an edge become zeros. Threads outside C must still load and reach the barriers.
    a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
    b_tile[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0.0f;
    __syncthreads();  // No thread reads the tiles until they are complete.
    for (int i = 0; i < Tile; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();  // No thread overwrites the tiles until all threads have used them.
  }
  if (row < m && col < n) c[row * n + col] = sum;
}
