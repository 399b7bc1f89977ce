// This is tiled matrix multiplication again, but a whole warp now multiplies two 16 x 16 fragments
// in one call, on the tensor cores. A is stored by rows and B by columns, so both are read along k.
// The inputs are FP16, and Sum is the type in which their products are accumulated.
#include <mma.h>

using namespace nvcuda;

constexpr int tile = 128;  // A block computes tile x tile elements of C,
constexpr int depth = 32;  // taking this much of k at a time,
constexpr int warps = 8;   // and each warp owns down x across fragments of it.
constexpr int down = 2, across = 4;

using Tile = __half[tile][depth + 8];  // Padded against bank conflicts.

// Loads eight FP16 values at a time. Elements past an edge become zeros.
__device__ void load_tile(Tile& to, const __half* matrix, int n, int pitch, int top, int start) {
  for (int at = 8 * threadIdx.x; at < tile * depth; at += 8 * 32 * warps) {
    const int row = top + at / depth, col = start + at % depth;
    reinterpret_cast<uint4&>(to[at / depth][at % depth]) =
        row < n && col < pitch ? reinterpret_cast<const uint4&>(matrix[size_t(row) * pitch + col])
                               : uint4{};
  }
}

template <class Sum>
__global__ void __launch_bounds__(32 * warps)
    multiply_wmma(const __half* a, const __half* b, float* c, int n, int pitch) {
  __shared__ __align__(32) Tile a_tile, b_tile;
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const int top = blockIdx.y * tile, left = blockIdx.x * tile;
  const int y = warp / 2 * 16 * down, x = warp % 2 * 16 * across;

  wmma::fragment<wmma::accumulator, 16, 16, 16, Sum> sums[down][across];
  for (auto& row : sums) {
    for (auto& sum : row) wmma::fill_fragment(sum, 0.0f);
  }

  for (int start = 0; start < n; start += depth) {
    load_tile(a_tile, a, n, pitch, top, start);
    load_tile(b_tile, b, n, pitch, left, start);
    __syncthreads();
#pragma unroll
    for (int k = 0; k < depth; k += 16) {
      wmma::fragment<wmma::matrix_a, 16, 16, 16, __half, wmma::row_major> of_a[down];
      wmma::fragment<wmma::matrix_b, 16, 16, 16, __half, wmma::col_major> of_b[across];
      for (int p = 0; p < down; ++p)
        wmma::load_matrix_sync(of_a[p], &a_tile[y + 16 * p][k], depth + 8);
      for (int q = 0; q < across; ++q)
        wmma::load_matrix_sync(of_b[q], &b_tile[x + 16 * q][k], depth + 8);
      for (int p = 0; p < down; ++p) {
        for (int q = 0; q < across; ++q) wmma::mma_sync(sums[p][q], of_a[p], of_b[q], sums[p][q]);
      }
    }
    __syncthreads();
  }

  // WMMA does not specify which thread holds which element, so the sums go through shared memory.
  __shared__ __align__(32) Sum staged[warps][16 * 16];
#pragma unroll
  for (int f = 0; f < down * across; ++f) {
    wmma::store_matrix_sync(staged[warp], sums[f / across][f % across], 16, wmma::mem_row_major);
    __syncwarp();
    for (int i = lane; i < 16 * 16; i += 32) {
      const int row = top + y + f / across * 16 + i / 16, col = left + x + f % across * 16 + i % 16;
      if (row < n && col < n) c[size_t(row) * n + col] = staged[warp][i];
    }
    __syncwarp();
  }
}
