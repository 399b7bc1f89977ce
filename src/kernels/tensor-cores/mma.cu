// Tensor cores are so fast that they are mostly idle if a kernel loads, waits and multiplies in
// sequence. Asynchronous copies now fill a ring buffer of tiles several steps ahead. This variant
// also uses mma.sync, the instruction that WMMA is built on. It defines which thread holds which
// element, so the sums are written directly to C.
#include <cuda_fp16.h>

#include "../common/async_copy.cuh"
#include "../common/fragments.cuh"
#include "store_pair.cuh"

constexpr int tile = 128, depth = 32, stages = 4;
constexpr int threads = 128;  // Four warps, each of which owns a quarter of the tile.
constexpr int quarter = tile / 2;

using Tile = __half[tile][depth + 8];  // Padded against bank conflicts.

struct __align__(16) Stage {
  Tile a, b;
};

__device__ void start_copies(Tile& to, const __half* matrix, int n, int pitch, int top, int start) {
#pragma unroll
  for (int first = 0; first < tile * depth; first += 8 * threads) {
    const int at = first + 8 * threadIdx.x, row = top + at / depth, col = start + at % depth;
    start_copy<16>(&to[at / depth][at % depth], matrix + size_t(row) * pitch + col,
                   row < n && col < pitch);
  }
}

__global__ void __launch_bounds__(threads, 2)
    multiply_mma(const __half* a, const __half* b, float* c, int n, int pitch) {
  extern __shared__ Stage ring[];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  const int top = blockIdx.y * tile, left = blockIdx.x * tile;
  const int y = warp / 2 * quarter, x = warp % 2 * quarter;
  const auto fetch = [=](int step) {
    start_copies(ring[step % stages].a, a, n, pitch, top, step * depth);
    start_copies(ring[step % stages].b, b, n, pitch, left, step * depth);
    __pipeline_commit();
  };

  float4 sums[quarter / 16][quarter / 8] = {};
  for (int step = 0; step < stages - 1; ++step) fetch(step);
  for (int step = 0; step * depth < n; ++step) {
    __pipeline_wait_prior(stages - 2);
    __syncthreads();  // This step's tiles are complete, and the previous step's can be reused.
    fetch(step + stages - 1);

    const Stage& stage = ring[step % stages];
#pragma unroll
    for (int k = 0; k < depth; k += 16) {
      uint4 of_a[quarter / 16];
      for (int p = 0; p < quarter / 16; ++p) of_a[p] = load_fragment(stage.a, y + 16 * p, k);
#pragma unroll
      for (int q = 0; q < quarter / 16; ++q) {
        const uint4 of_b = load_fragment(stage.b, x + 16 * q, k);
        for (int p = 0; p < quarter / 16; ++p) {
          multiply(sums[p][2 * q], of_a[p], of_b.x, of_b.z);
          multiply(sums[p][2 * q + 1], of_a[p], of_b.y, of_b.w);
        }
      }
    }
  }
  __pipeline_wait_prior(0);

#pragma unroll
  for (int p = 0; p < quarter / 16; ++p) {
#pragma unroll
    for (int q = 0; q < quarter / 8; ++q) {
      const int row = top + y + 16 * p + lane / 4, col = left + x + 8 * q + lane % 4 * 2;
      store_pair(c, n, row, col, sums[p][q].x, sums[p][q].y);
      store_pair(c, n, row + 8, col, sums[p][q].z, sums[p][q].w);
    }
  }
}
