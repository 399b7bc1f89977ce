// Copies one thread's part of the tiles of A and B into shared memory, one step of k at a time.
#pragma once

#include "../common/async_copy.cuh"

// T is a Tiling. B is copied Width floats at a time. The team's part of k is from `begin` to `end`.
template <class T, int Width>
struct Copier {
  // The number of columns of B that the team copies at once.
  static constexpr int b_span = T::cols < T::threads * Width ? T::cols : T::threads * Width;

  __device__ Copier(const float* a, const float* b, int m, int n, int k, int begin, int end)
      : n(n),
        k(k),
        rows_left(m - blockIdx.y * T::rows - a_row),
        cols_left(n - blockIdx.x * T::cols - b_col),
        depth_left(end - begin),
        a(a + size_t(blockIdx.y * T::rows + a_row) * k + begin + a_depth),
        b(b + size_t(begin + b_depth) * n + blockIdx.x * T::cols + b_col) {}

  // Past the end of k it copies zeros, so the last steps can wait in the same way as the others.
  __device__ void start_next(typename T::Stage& stage) {
#pragma unroll
    for (int row = 0; row < T::rows; row += T::threads / 8) {
      for (int i = 0; i < T::depth; i += 8) {
        start_copy<4>(&stage.a[a_depth + i][a_row + row], a + size_t(row) * k + i,
                      row < rows_left && a_depth + i < depth_left);
      }
    }
#pragma unroll
    for (int i = 0; i < T::depth; i += T::threads * Width / b_span) {
      for (int col = 0; col < T::cols; col += b_span) {
        start_copy<4 * Width>(&stage.b[b_depth + i][b_col + col], b + size_t(i) * n + col,
                              col < cols_left && b_depth + i < depth_left);
      }
    }
    __pipeline_commit();
    a += T::depth;
    b += size_t(T::depth) * n;
    depth_left -= T::depth;
  }

  const int a_row = threadIdx.x / 8, a_depth = threadIdx.x % 8;
  const int b_depth = threadIdx.x * Width / b_span, b_col = threadIdx.x * Width % b_span;
  const int n, k, rows_left, cols_left;
  int depth_left;
  const float *a, *b;
};
