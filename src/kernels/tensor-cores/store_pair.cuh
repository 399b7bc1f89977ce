// After a tensor core multiplication, each thread holds pairs of adjacent elements of a row. `col`
// must be even.
#pragma once

__device__ inline void store_pair(float* c, int n, int row, int col, float first, float second) {
  if (row >= n || col >= n) return;
  float* const to = &c[size_t(row) * n + col];
  if (n % 2 == 0) {
    *reinterpret_cast<float2*>(to) = {first, second};
    return;
  }
  to[0] = first;
  if (col + 1 < n) to[1] = second;
}
