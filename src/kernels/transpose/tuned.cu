// The tile is now 64 x 64 and every global memory access moves 16 bytes, so each thread has more
// bytes in flight. Consecutive blocks now go down `in`, so blocks that run together write adjacent
// parts of `out`. Watch the bandwidth approach that of a plain copy.
// The first kernel needs enough rows, aligned to 16 bytes. The others handle all other matrices.

// A block is 8 x Tile threads. A warp covers 8 quads (of four floats) in each of 4 rows. With the
// padding, each access uses one word in every bank, whether the warp goes through the tile by rows
// or by columns.
template <int Tile>
__global__ void __launch_bounds__(8 * Tile)
    transpose_tuned(const float* __restrict__ in, float* __restrict__ out, int rows, int cols) {
  __shared__ float tile[Tile][Tile + 1];
  const int top = blockIdx.x * Tile, left = blockIdx.y * Tile, y = threadIdx.y;
  constexpr int each = Tile / 32;

  float4 quads[each] = {};
  for (int i = 0, x = 4 * threadIdx.x; i < each; ++i, x += 32) {
    if (top + y < rows && left + x < cols)
      quads[i] = reinterpret_cast<const float4&>(in[size_t(top + y) * cols + left + x]);
  }
  for (int i = 0, x = 4 * threadIdx.x; i < each; ++i, x += 32) {
    tile[y][x] = quads[i].x;
    tile[y][x + 1] = quads[i].y;
    tile[y][x + 2] = quads[i].z;
    tile[y][x + 3] = quads[i].w;
  }
  __syncthreads();

  for (int i = 0, x = 4 * threadIdx.x; i < each; ++i, x += 32) {
    const float4 quad{tile[x][y], tile[x + 1][y], tile[x + 2][y], tile[x + 3][y]};
    if (left + y < cols && top + x < rows)
      reinterpret_cast<float4&>(out[size_t(left + y) * rows + top + x]) = quad;
  }
}

// For a small matrix, the shortest code is the fastest. This is the naive kernel, but with its
// writes coalesced: scattered reads cost less, since L1 serves most of them.
__global__ void transpose_small(const float* __restrict__ in, float* __restrict__ out, int rows,
                                int cols) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x,
            col = blockIdx.y * blockDim.y + threadIdx.y;
  if (row < rows && col < cols) out[col * rows + row] = in[row * cols + col];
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
