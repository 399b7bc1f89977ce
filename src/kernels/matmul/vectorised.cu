// Most loads and stores now move 16 bytes each, so far fewer instructions compete with the
// multiply-adds. To allow this, each thread's elements are in groups of four, and the tile of A is
// stored transposed, so that the values that a thread reads from it are also adjacent.
#include "../common/quads.cuh"

constexpr int tile = 128;  // A block computes tile x tile elements of C,
constexpr int depth = 8;   // taking this many columns of A and rows of B at a time,
constexpr int side = 16;   // with side x side threads,
constexpr int patch = 8;   // each of which owns patch x patch elements: four in each half.
constexpr int threads = side * side;

// Returns the position in the tile of row or column p of a thread's patch.
__device__ int place(int thread, int p) { return p / 4 * (tile / 2) + thread * 4 + p % 4; }

// Computes the block's tile of C from the columns of A and the rows of B between `begin` and `end`.
__device__ void multiply_tile(const float* a, const float* b, float* c, int m, int n, int k,
                              int begin, int end) {
  // The padding avoids bank conflicts in the stores that transpose the tile of A.
  __shared__ __align__(16) float a_tile[depth][tile + 4], b_tile[depth][tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int top = blockIdx.y * tile, left = blockIdx.x * tile;
  const int at = 4 * (y * side + x);  // Each thread loads one quad of each tile.

  __align__(16) float sums[patch][patch] = {};
  for (int start = begin; start < end; start += depth) {
    const float4 of_a = load_quad(a, m, k, top + at / depth, start + at % depth);
    const float4 of_b = load_quad(b, k, n, start + at / tile, left + at % tile);
    a_tile[at % depth + 0][at / depth] = of_a.x;
    a_tile[at % depth + 1][at / depth] = of_a.y;
    a_tile[at % depth + 2][at / depth] = of_a.z;
    a_tile[at % depth + 3][at / depth] = of_a.w;
    quad_at(b_tile[at / tile][at % tile]) = of_b;
    __syncthreads();

#pragma unroll
    for (int i = 0; i < depth; ++i) {
      __align__(16) float from_a[patch], from_b[patch];
      for (int p = 0; p < patch; p += 4) quad_at(from_a[p]) = quad_at(a_tile[i][place(y, p)]);
      for (int q = 0; q < patch; q += 4) quad_at(from_b[q]) = quad_at(b_tile[i][place(x, q)]);
      for (int p = 0; p < patch; ++p) {
        for (int q = 0; q < patch; ++q) sums[p][q] += from_a[p] * from_b[q];
      }
    }
    __syncthreads();
  }

#pragma unroll
  for (int p = 0; p < patch; ++p) {
    for (int q = 0; q < patch; q += 4) {
      store_quad(c, m, n, top + place(y, p), left + place(x, q), quad_at(sums[p][q]));
    }
  }
}

__global__ void __launch_bounds__(threads, 2)
    matmul_vectorised(const float* a, const float* b, float* c, int m, int n, int k) {
  multiply_tile(a, b, c, m, n, k, 0, k);
}
