// The tile grows to 64 x 64 and the block's shape is fixed, so the loops unroll and each thread has
// all its loads in flight at once. Blocks that run together now walk down `in`, which makes their
// writes to `out` neighbours. Watch the bandwidth approach that of a plain copy.

constexpr int tile_size = 64;
constexpr int block_rows = 8;

__global__ void __launch_bounds__(tile_size* block_rows)
    transpose_tuned(const float* __restrict__ in, float* __restrict__ out, int rows, int cols) {
  __shared__ float tile[tile_size][tile_size + 1];
  const int top = blockIdx.x * tile_size, left = blockIdx.y * tile_size;
  const int x = threadIdx.x;

#pragma unroll
  for (int step = 0; step < tile_size; step += block_rows) {
    const int y = step + threadIdx.y;
    if (top + y < rows && left + x < cols) tile[y][x] = in[size_t(top + y) * cols + left + x];
  }
  __syncthreads();
#pragma unroll
  for (int step = 0; step < tile_size; step += block_rows) {
    const int y = step + threadIdx.y;
    if (left + y < cols && top + x < rows) out[size_t(left + y) * rows + top + x] = tile[x][y];
  }
}
