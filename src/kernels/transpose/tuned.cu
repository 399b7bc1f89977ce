// The tile is now 64 x 64 and every global memory access moves 16 bytes, so each thread has more
// bytes in flight. Consecutive blocks now go down `in`, so blocks that run together write adjacent
// parts of `out`. Watch the bandwidth approach that of a plain copy.
// The first kernel needs enough rows, aligned to 16 bytes. The second handles all other matrices.
#include "../common/quads.cuh"

constexpr int tile_size = 64;
constexpr int half = tile_size / 2;
constexpr int threads = 512;

// A block is 8 x 64 threads. A warp covers 8 quads in each of 4 rows. With the padding, each access
// uses one word in every bank, whether the warp goes through the tile by rows or by columns.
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

// The host fits the tile to the matrix, so that no thread is idle: a matrix with three rows gets a
// tile with three rows. The threads read the tile by rows and write it by columns.
template <int Rows, int Cols, int Threads>
__global__ void __launch_bounds__(Threads)
    transpose_fitted(const float* __restrict__ in, float* __restrict__ out, int rows, int cols) {
  __shared__ float turned[Cols][Rows | 1];  // An odd row length avoids bank conflicts.
  constexpr int each = (Rows * Cols + Threads - 1) / Threads;
  const unsigned down = (rows + Rows - 1) / Rows;
  const int top = blockIdx.x % down * Rows, left = blockIdx.x / down * Cols;
  const int height = min(Rows, rows - top), width = min(Cols, cols - left);
  in += size_t(top) * cols + left;
  out += size_t(left) * rows + top;

  float values[each];
#pragma unroll
  for (int k = 0; k < each; ++k) {
    const unsigned i = k * Threads + threadIdx.x, y = i / Cols, x = i % Cols;
    values[k] = y < height && x < width ? in[size_t(y) * cols + x] : 0;
  }
#pragma unroll
  for (int k = 0; k < each; ++k) {
    const unsigned i = k * Threads + threadIdx.x;
    if (i < Rows * Cols) turned[i % Cols][i / Cols] = values[k];
  }
  __syncthreads();

#pragma unroll
  for (int k = 0; k < each; ++k) {
    const unsigned i = k * Threads + threadIdx.x, x = i / Rows, y = i % Rows;
    if (y < height && x < width) out[size_t(x) * rows + y] = turned[x][y];
  }
}
