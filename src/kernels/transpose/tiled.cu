// A block now reads a tile by rows into shared memory, and writes it out by rows too, so both sides
// are coalesced: watch the sectors a request fall. The walk down a column has moved to shared
// memory, where a column of a 32-wide tile lies in one bank. One word of padding a row shifts each
// row by a bank, and the conflicts vanish.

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
