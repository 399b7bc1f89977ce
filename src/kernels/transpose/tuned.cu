// The tile grows to 64 x 64 and every access to global memory moves 16 bytes, so each thread has
// more bytes in flight. Blocks that run together now walk down `in`, which makes their writes to
// `out` neighbours. Watch the bandwidth approach that of a plain copy.
#include "../common/quads.cuh"

constexpr int tile_size = 64;
constexpr int half = tile_size / 2;
constexpr int threads = 512;

// A block is 8 x 64 threads. A warp covers 8 quads in each of 4 rows, which with the padding is one
// word in every bank, whether the tile is walked by rows or by columns.
__global__ void __launch_bounds__(threads)
    transpose_tuned(const float* __restrict__ in, float* __restrict__ out, int rows, int cols) {
  __shared__ float tile[tile_size][tile_size + 1];
  const int top = blockIdx.x * tile_size, left = blockIdx.y * tile_size;
  const int x = 4 * threadIdx.x, y = threadIdx.y;

  const float4 quads[] = {load_quad(in, rows, cols, top + y, left + x),
                          load_quad(in, rows, cols, top + y, left + x + half)};
  for (int i = 0; i < 2; ++i) {
    float* const to = &tile[y][x + i * half];
    to[0] = quads[i].x;
    to[1] = quads[i].y;
    to[2] = quads[i].z;
    to[3] = quads[i].w;
  }
  __syncthreads();

  for (int i = 0; i < 2; ++i) {
    const int at = x + i * half;
    const float4 quad{tile[at][y], tile[at + 1][y], tile[at + 2][y], tile[at + 3][y]};
    store_quad(out, cols, rows, left + y, top + at, quad);
  }
}

// Where rows do not start on 16 bytes, each thread keeps eight single floats in flight instead. A
// block is 64 x 8 threads.
__global__ void __launch_bounds__(threads)
    transpose_unaligned(const float* __restrict__ in, float* __restrict__ out, int rows, int cols) {
  __shared__ float tile[tile_size][tile_size + 1];
  const int top = blockIdx.x * tile_size, left = blockIdx.y * tile_size, x = threadIdx.x;

  float values[8];
  for (int i = 0; i < 8; ++i) {
    const int row = top + threadIdx.y + 8 * i;
    values[i] = row < rows && left + x < cols ? in[size_t(row) * cols + left + x] : 0;
  }
  for (int i = 0; i < 8; ++i) tile[threadIdx.y + 8 * i][x] = values[i];
  __syncthreads();

  for (int i = 0; i < 8; ++i) {
    const int y = threadIdx.y + 8 * i;
    if (left + y < cols && top + x < rows) out[size_t(left + y) * rows + top + x] = tile[x][y];
  }
}
