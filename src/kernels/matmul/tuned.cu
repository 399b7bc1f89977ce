// An SM can start one multiply-add in each lane at every cycle, so every cycle spent on anything
// else is lost. Three changes leave little else. Asynchronous copies fill a ring of tiles, two
// steps ahead. Each thread reads its next values from shared memory while it multiplies the last.
// And its patch is twice as large, so each value read is used more often. Occupancy falls to an
// eighth, and it does not matter: nothing is left to wait for.
#include "../common/async_copy.cuh"

constexpr int rows = 128, cols = 256, depth = 16, stages = 3;
constexpr int patch_rows = 16, patch_cols = 8;
constexpr int threads = rows / patch_rows * cols / patch_cols;

struct __align__(16) Stage {
  float a[depth][rows + 4];  // Transposed, and padded against bank conflicts.
  float b[depth][cols];
};

struct __align__(16) Factors {
  float a[patch_rows], b[patch_cols];
};

// A warp owns 64 x 64 elements, and its lanes lie 4 down by 8 across. Each takes runs of four.
__device__ int row_of(int p) {
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  return warp / 4 * 64 + (lane / 16 * 2 + lane % 2) * 4 + p / 4 * 16 + p % 4;
}

__device__ int col_of(int q) {
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  return warp % 4 * 64 + lane % 16 / 2 * 4 + q / 4 * 32 + q % 4;
}

__device__ Factors read_factors(const Stage& stage, int i) {
  const auto copy_quad = [](float& to, const float& from) {
    reinterpret_cast<float4&>(to) = reinterpret_cast<const float4&>(from);
  };
  Factors f;
  for (int p = 0; p < patch_rows; p += 4) copy_quad(f.a[p], stage.a[i][row_of(p)]);
  for (int q = 0; q < patch_cols; q += 4) copy_quad(f.b[q], stage.b[i][col_of(q)]);
  return f;
}

// Down one column and up the next, so that each multiply-add can reuse an operand of the last.
__device__ void multiply_add(float (&sums)[patch_rows][patch_cols], const Factors& f) {
#pragma unroll
  for (int q = 0; q < patch_cols; ++q) {
    for (int j = 0; j < patch_rows; ++j) {
      const int p = q % 2 == 0 ? j : patch_rows - 1 - j;
      sums[p][q] += f.a[p] * f.b[q];
    }
  }
}

// One thread's part in copying the tiles, step after step. B moves Width floats at a time.
template <int Width>
struct Copier {
  __device__ Copier(const float* a, const float* b, int m, int n, int k)
      : n(n),
        k(k),
        rows_left(m - blockIdx.y * rows - a_row),
        has_col(blockIdx.x * cols + b_col < n),
        a(a + size_t(blockIdx.y * rows + a_row) * k + a_depth),
        b(b + size_t(b_depth) * n + blockIdx.x * cols + b_col) {}

  // Past the end it copies zeros, so that the waits need not count differently there.
  __device__ void start_next(Stage& stage) {
#pragma unroll
    for (int row = 0; row < rows; row += threads / 8) {
      for (int i = 0; i < depth; i += 8) {
        start_copy<4>(&stage.a[a_depth + i][a_row + row], a + size_t(row) * k + i,
                      row < rows_left && a_depth + i < depth_left);
      }
    }
#pragma unroll
    for (int i = 0; i < depth; i += Width) {
      start_copy<4 * Width>(&stage.b[b_depth + i][b_col], b + size_t(i) * n,
                            has_col && b_depth + i < depth_left);
    }
    __pipeline_commit();
    a += depth;
    b += size_t(depth) * n;
    depth_left -= depth;
  }

  const int a_row = threadIdx.x / 8, a_depth = threadIdx.x % 8;
  const int b_depth = threadIdx.x * Width / cols, b_col = threadIdx.x * Width % cols;
  const int n, k, rows_left;
  const bool has_col;
  int depth_left = k;
  const float *a, *b;
};

template <int Width>
__global__ void __launch_bounds__(threads, 1)
    matmul_tuned(const float* a, const float* b, float* c, int m, int n, int k) {
  extern __shared__ Stage ring[];
  const int top = blockIdx.y * rows, left = blockIdx.x * cols;
  Copier<Width> copier(a, b, m, n, k);
  const auto wait_for_next = [] {
    __pipeline_wait_prior(stages - 2);
    __syncthreads();
  };

  for (int s = 0; s < stages - 1; ++s) copier.start_next(ring[s]);
  wait_for_next();
  int current = 0, vacant = stages - 1;
  Factors next = read_factors(ring[current], 0);

  float sums[patch_rows][patch_cols] = {};
#pragma unroll 1
  for (int start = 0; start < k; start += depth) {
#pragma unroll
    for (int i = 0; i < depth; ++i) {
      const Factors now = next;
      if (i == depth - 1) {
        wait_for_next();
        vacant = current;
        current = current == stages - 1 ? 0 : current + 1;
      }
      next = read_factors(ring[current], (i + 1) % depth);
      if (i == 0) copier.start_next(ring[vacant]);
      multiply_add(sums, now);
    }
  }
  __pipeline_wait_prior(0);

  // One by one. A 16-byte store needs its four sums in neighbouring registers, and then the
  // compiler cannot keep a multiply-add's operands out of each other's register banks.
#pragma unroll
  for (int p = 0; p < patch_rows; ++p) {
    for (int q = 0; q < patch_cols; ++q) {
      const int row = top + row_of(p), col = left + col_of(q);
      if (row < m && col < n) c[size_t(row) * n + col] = sums[p][q];
    }
  }
}
