// How the tuned kernel shares out a tile of C. The host chooses the numbers for each problem.
#pragma once

#include "../common/quads.cuh"

// A team is Down x Across threads, each with a patch of PatchRows x PatchCols sums. A block has
// Teams of them, which all work on the same tile, each on its own part of k. They take Depth
// columns of A and rows of B at a time, through a ring of Stages places in shared memory.
template <int Down, int Across, int PatchRows, int PatchCols, int Teams, int Depth, int Stages>
struct Tiling {
  static constexpr int down = Down, patch_rows = PatchRows, patch_cols = PatchCols;
  static constexpr int teams = Teams, depth = Depth, stages = Stages;
  static constexpr int rows = Down * PatchRows, cols = Across * PatchCols, threads = Down * Across;

  struct __align__(16) Stage {
    float a[depth][rows + 4];  // Transposed, and padded against bank conflicts.
    float b[depth][cols];
  };

  // A team's shared memory. At the end, its sums leave through it.
  union Memory {
    Stage ring[stages];
    float sums[4 * Down][cols];
  };

  using Patch = float[patch_rows][patch_cols];

  // A patch is made of runs of four rows and of four columns. These say where the runs that begin
  // with its p-th row and q-th column lie in the tile. Neighbouring lanes share their columns,
  // which lets shared memory serve their 16-byte reads in half as many turns.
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

// What a thread needs of one column of A and one row of B.
template <class T>
struct __align__(16) Factors {
  __device__ Factors(typename T::Stage & stage, int i) {
    for (int p = 0; p < T::patch_rows; p += 4) quad_at(a[p]) = quad_at(stage.a[i][T::row_of(p)]);
    for (int q = 0; q < T::patch_cols; q += 4) quad_at(b[q]) = quad_at(stage.b[i][T::col_of(q)]);
  }

  // Down one column and up the next, so that each multiply-add can reuse an operand of the last.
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
