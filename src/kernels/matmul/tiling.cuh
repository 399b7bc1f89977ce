// How the tuned kernel divides a tile of C among threads. The host chooses the sizes for each
// problem.
#pragma once

#include "../common/quads.cuh"

// A team is Down x Across threads, and each thread computes a patch of PatchRows x PatchCols sums.
// A block has Teams teams, which work on the same tile but on different parts of k. Each step uses
// Depth columns of A and Depth rows of B, held in a ring buffer of Stages stages in shared memory.
template <int Down, int Across, int PatchRows, int PatchCols, int Teams, int Depth, int Stages>
struct Tiling {
  static constexpr int down = Down, patch_rows = PatchRows, patch_cols = PatchCols;
  static constexpr int teams = Teams, depth = Depth, stages = Stages;
  static constexpr int rows = Down * PatchRows, cols = Across * PatchCols, threads = Down * Across;

  struct __align__(16) Stage {
    float a[depth][rows + 4];  // Transposed, and padded against bank conflicts.
    float b[depth][cols];
  };

  // A team's shared memory. At the end, it is reused to write out the sums.
  union Memory {
    Stage ring[stages];
    float sums[4 * Down][cols];
  };

  using Patch = float[patch_rows][patch_cols];

  // A patch consists of groups of four adjacent rows and four adjacent columns. row_of and col_of
  // return the position in the tile of the group that starts at the patch's row p or column q.
  // Neighbouring threads use the same columns, so their 16-byte reads from shared memory need half
  // as many wavefronts (passes over the banks).
  static constexpr int lanes_across = Across < 8 ? Across : Down < 4 ? 16 : 8;
  static constexpr int lanes_down = 32 / lanes_across, warps_across = Across / lanes_across;

  __device__ static int row_of(int p) {
    const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    const int y = warp / warps_across * lanes_down + lane / (2 * lanes_across) * 2 + lane % 2;
    return p * Down + 4 * y;
  }

  __device__ static int col_of(int q) {
    const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
    const int x = warp % warps_across * lanes_across + lane / 2 % lanes_across;
    return q * Across + 4 * x;
  }
};

// The values that one thread needs from one column of A and one row of B.
template <class T>
struct __align__(16) Factors {
  __device__ Factors(typename T::Stage & stage, int i) {
    for (int p = 0; p < T::patch_rows; p += 4) quad_at(a[p]) = quad_at(stage.a[i][T::row_of(p)]);
    for (int q = 0; q < T::patch_cols; q += 4) quad_at(b[q]) = quad_at(stage.b[i][T::col_of(q)]);
  }

  // Goes down one column and up the next, so each multiply-add can reuse an operand of the previous
  // one.
  __device__ void multiply_into(typename T::Patch & sums) const {
#pragma unroll
    for (int q = 0; q < T::patch_cols; ++q) {
      for (int j = 0; j < T::patch_rows; ++j) {
        const int p = q % 2 == 0 ? j : T::patch_rows - 1 - j;
        sums[p][q] += a[p] * b[q];
      }
    }
  }

  float b[T::patch_cols], a[T::patch_rows];
};
