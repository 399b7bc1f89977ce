// A quad is four neighbouring elements in a row of a matrix. One instruction loads or stores a quad
// if it is inside the matrix and aligned to 16 bytes. `col` must be a multiple of 4.
#pragma once

__device__ inline float4& quad_at(float& first) { return reinterpret_cast<float4&>(first); }

__device__ inline void add(float4& sum, float4 more) {
  sum = {sum.x + more.x, sum.y + more.y, sum.z + more.z, sum.w + more.w};
}

__device__ inline float4 load_quad(const float* matrix, int rows, int cols, int row, int col) {
  if (row >= rows || col >= cols) return {};
  const float* const first = matrix + size_t(row) * cols + col;
  if (cols % 4 == 0) return *reinterpret_cast<const float4*>(first);
  return {first[0], col + 1 < cols ? first[1] : 0.0f, col + 2 < cols ? first[2] : 0.0f,
          col + 3 < cols ? first[3] : 0.0f};
}

__device__ inline void store_quad(float* matrix, int rows, int cols, int row, int col,
                                  float4 quad) {
  if (row >= rows || col >= cols) return;
  float* const first = matrix + size_t(row) * cols + col;
  if (cols % 4 == 0) {
    *reinterpret_cast<float4*>(first) = quad;
    return;
  }
  first[0] = quad.x;
  if (col + 1 < cols) first[1] = quad.y;
  if (col + 2 < cols) first[2] = quad.z;
  if (col + 3 < cols) first[3] = quad.w;
}
