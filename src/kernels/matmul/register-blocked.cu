// The tiled variant is limited by shared memory: it loads two values for every multiply-add. Now
// each thread computes 8 x 8 elements of C in registers, so 16 loads are enough for 64
// multiply-adds. Watch the GFLOP/s rise sharply, although the extra registers make the occupancy
// much lower.

constexpr int tile = 128;  // A block computes tile x tile elements of C,
constexpr int depth = 8;   // taking this many columns of A and rows of B at a time,
constexpr int side = 16;   // with side x side threads,
constexpr int patch = 8;   // each of which owns patch x patch elements, `side` apart.
constexpr int threads = side * side;

__global__ void __launch_bounds__(threads, 2)
    matmul_register_blocked(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[tile][depth], b_tile[depth][tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int top = blockIdx.y * tile, left = blockIdx.x * tile;

  float sums[patch][patch] = {};
  for (int start = 0; start < k; start += depth) {
#pragma unroll
    for (int loaded = 0; loaded < tile * depth; loaded += threads) {
      const int at = loaded + y * side + x;
      const int a_row = top + at / depth, a_col = start + at % depth;
      const int b_row = start + at / tile, b_col = left + at % tile;
      a_tile[at / depth][at % depth] = a_row < m && a_col < k ? a[size_t(a_row) * k + a_col] : 0.0f;
      b_tile[at / tile][at % tile] = b_row < k && b_col < n ? b[size_t(b_row) * n + b_col] : 0.0f;
    }
    __syncthreads();

    // Unrolling makes the indices constant, which lets the compiler keep the arrays in registers.
#pragma unroll
    for (int i = 0; i < depth; ++i) {
      float from_a[patch], from_b[patch];
      for (int p = 0; p < patch; ++p) from_a[p] = a_tile[y + p * side][i];
      for (int q = 0; q < patch; ++q) from_b[q] = b_tile[i][x + q * side];
      for (int p = 0; p < patch; ++p) {
        for (int q = 0; q < patch; ++q) sums[p][q] += from_a[p] * from_b[q];
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (int p = 0; p < patch; ++p) {
    for (int q = 0; q < patch; ++q) {
      const int row = top + y + p * side, col = left + x + q * side;
      if (row < m && col < n) c[size_t(row) * n + col] = sums[p][q];
    }
  }
}
