// Two ways to write a tile of C. `c` points to the tile's top left element. `rows` and `cols` count
// the rows and columns from there to the edges of C.
#pragma once

#include "tiling.cuh"

// A 16-byte store needs its four floats in neighbouring registers. Adding zero copies them to such
// registers. The compiler can then place the sums freely, and avoid register bank conflicts between
// the operands of a multiply-add.
__device__ inline float4 copy_of(const float* four) {
  return {four[0] + 0.0f, four[1] + 0.0f, four[2] + 0.0f, four[3] + 0.0f};
}

// Used when the block has one team and the rows of C are aligned to 16 bytes.
template <class T>
__device__ void store_directly(const typename T::Patch& sums, float* c, int n, int rows, int cols) {
#pragma unroll
  for (int p = 0; p < T::patch_rows; ++p) {
    for (int q = 0; q < T::patch_cols; q += 4) {
      const int row = T::row_of(p / 4 * 4) + p % 4, col = T::col_of(q);
      if (row < rows && col < cols) quad_at(c[size_t(row) * n + col]) = copy_of(&sums[p][q]);
    }
  }
}

// The sums pass through shared memory, four rows of each patch at a time. There the sums of all
// teams are added up, and neighbouring threads then store neighbouring floats.
template <class T>
__device__ void store_together(const typename T::Patch& sums, typename T::Memory* memory, float* c,
                               int n, int rows, int cols) {
  constexpr int threads = T::threads * T::teams, height = 4 * T::down;
  constexpr int span = T::cols < threads ? T::cols : threads;
  const unsigned thread = threadIdx.y * T::threads + threadIdx.x;
  const int x = thread % span, y = thread / span;
  float* to = c + size_t(y) * n + x;
#pragma unroll
  for (int run = 0; run < T::patch_rows / 4; ++run) {
    __syncthreads();
    for (int p = 0; p < 4; ++p) {
      for (int q = 0; q < T::patch_cols; q += 4)
        quad_at(memory[threadIdx.y].sums[T::row_of(0) + p][T::col_of(q)]) =
            copy_of(&sums[4 * run + p][q]);
    }
    __syncthreads();
#pragma unroll
    for (int row = 0; row < height; row += threads / span, to += size_t(threads / span) * n) {
      for (int col = 0; col < T::cols; col += span) {
        float sum = memory[0].sums[y + row][x + col];
        for (int team = 1; team < T::teams; ++team) sum += memory[team].sums[y + row][x + col];
        if (run * height + row < rows - y && col < cols - x) to[col] = sum;
      }
    }
  }
}
