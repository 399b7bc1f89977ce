// Two ways to write a tile of C. `c` is its corner, and `rows` and `cols` are what is left of C
// there.
#pragma once

#include "tiling.cuh"

// A 16-byte store needs its four floats in neighbouring registers. Adding zero moves them there, so
// that the compiler is free to keep a multiply-add's operands out of each other's register banks.
__device__ inline float4 copy_of(const float* four) {
  return {four[0] + 0.0f, four[1] + 0.0f, four[2] + 0.0f, four[3] + 0.0f};
}

// For a single team, where the rows of C start on 16 bytes.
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

// The sums go through shared memory, four rows of each patch at a time. There the teams' sums are
// added up, and neighbouring lanes can take neighbouring floats.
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
