// The instructions with which a warp feeds a tensor core. Each thread holds a fragment: its share
// of a small matrix.
#pragma once

#include <cuda_fp16.h>

// 16 x 16 FP16 values are loaded as four 8 x 8 pieces. Each thread gives the address of one row of
// one piece.
template <int Width>
__device__ unsigned row_of_piece(const __half (*from)[Width], int row, int col) {
  const int lane = threadIdx.x % 32;
  return __cvta_generic_to_shared(&from[row + lane % 16][col + lane / 16 * 8]);
}

template <int Width>
__device__ uint4 load_fragment(const __half (*from)[Width], int row, int col) {
  uint4 f;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(f.x), "=r"(f.y), "=r"(f.z), "=r"(f.w)
               : "r"(row_of_piece(from, row, col))
               : "memory");
  return f;
}

// The same, and each piece is transposed.
template <int Width>
__device__ uint4 load_transposed(const __half (*from)[Width], int row, int col) {
  uint4 f;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(f.x), "=r"(f.y), "=r"(f.z), "=r"(f.w)
               : "r"(row_of_piece(from, row, col))
               : "memory");
  return f;
}

// 16 x 8 sums += 16 x 16 of A, times 16 x 8 of B. A thread holds two neighbouring sums of row
// lane / 4 in x and y, from column lane % 4 * 2 on, and those 8 rows below in z and w.
__device__ inline void multiply(float4& sums, uint4 a, unsigned b_low, unsigned b_high) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums.x), "+f"(sums.y), "+f"(sums.z), "+f"(sums.w)
      : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b_low), "r"(b_high));
}
