// Each block now reads a tile into shared memory by rows, and also writes it out by rows, so both
// are coalesced. Watch the sectors per request fall. The columns are now read from shared memory,
// where a whole column of a 32-wide tile is in one bank. One word of padding per row shifts each
// row by one bank, which removes these bank conflicts.

template <int Tile, bool Pad>
__global__ void transpose_tiled(const float* in, float* out, int rows, int cols) {
  __shared__ float tile[Tile][Tile + Pad];
  const size_t top = blockIdx.y * Tile, left = blockIdx.x * Tile;
  const int x = threadIdx.x;

  for (int y = threadIdx.y; y < Tile; y += blockDim.y) {
    if (top + y < rows && left + x < cols) tile[y][x] = in[(top + y) * cols + left + x];
  }
  __syncthreads();
  for (int y = threadIdx.y; y < Tile; y += blockDim.y) {
    if (left + y < cols && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
  }
}
