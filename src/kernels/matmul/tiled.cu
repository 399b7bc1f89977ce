// A block now copies one tile of A and one of B into shared memory, and all its threads work from
// there. Each value is fetched from global memory once and used Tile times.

template <int Tile>
__global__ void matmul_tiled(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[Tile][Tile], b_tile[Tile][Tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const size_t col = blockIdx.x * Tile + x;
  const size_t row = blockIdx.y * Tile + y;

  float sum = 0;
  for (size_t start = 0; start < k; start += Tile) {
    // Zeros stand for what lies past an edge. Such threads must stay, to load and to synchronise.
    a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
    b_tile[y][x] = start + y < k && col < n ? b[(start + y) * n + col] : 0.0f;
    __syncthreads();  // Nobody reads the tiles until they are whole,
    for (int i = 0; i < Tile; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();  // and nobody overwrites them until all have finished.
  }
  if (row < m && col < n) c[row * n + col] = sum;
}
