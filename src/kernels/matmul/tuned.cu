// An SM can start one multiply-add in each lane at every cycle, so every cycle spent on anything
// else is lost. Asynchronous copies now fill a ring of tiles, some steps ahead, and each thread
// reads its next factors while it multiplies the last. Occupancy may fall to an eighth, and it does
// not matter: nothing is left to wait for.
// No one tile suits every problem, so all sizes are template arguments: see tiling.cuh.
#include "../common/overlap.cuh"
#include "copier.cuh"
#include "store_tile.cuh"

template <class T, int Width>
__device__ void multiply_through_ring(typename T::Patch& sums, Copier<T, Width>& copier,
                                      typename T::Stage* ring, int share) {
  const auto wait_for_next = [] {
    __pipeline_wait_prior(T::stages - 2);
    T::threads == 32 ? __syncwarp() : __syncthreads();
  };
#pragma unroll 1
  for (int stage = 0; stage < T::stages - 1; ++stage) copier.start_next(ring[stage]);
  wait_for_next();
  int current = 0, vacant = T::stages - 1;
  Factors<T> next(ring[current], 0);

#pragma unroll 1
  for (int start = 0; start < share; start += T::depth) {
#pragma unroll
    for (int i = 0; i < T::depth; ++i) {
      const Factors<T> now = next;
      if (i == T::depth - 1) {
        wait_for_next();
        vacant = current;
        current = current == T::stages - 1 ? 0 : current + 1;
      }
      next = Factors<T>(ring[current], (i + 1) % T::depth);
      if (i == 0) copier.start_next(ring[vacant]);
      now.multiply_into(sums);
    }
  }
  __pipeline_wait_prior(0);
}

// A short k fits one stage, and needs no ring.
template <class T, int Width>
__device__ void multiply_at_once(typename T::Patch& sums, Copier<T, Width>& copier,
                                 typename T::Stage& stage) {
  copier.start_next(stage);
  __pipeline_wait_prior(0);
  __syncthreads();
#pragma unroll 8
  for (int i = 0; i < T::depth; ++i) Factors<T>(stage, i).multiply_into(sums);
}

// Each team takes `share` of k. As in split-k, each slice of the grid has a C of its own.
template <class T, int Width>
__global__ void __launch_bounds__(T::threads* T::teams, 1)
    matmul_tuned(const float* a, const float* b, float* c, int m, int n, int k, int share) {
  extern __shared__ float4 shared[];
  auto* const memory = reinterpret_cast<typename T::Memory*>(shared);
  const int team = T::teams == 1 ? 0 : threadIdx.y;
  const int begin = (blockIdx.z * T::teams + team) * share;
  let_next_kernel_start();

  Copier<T, Width> copier(a, b, m, n, k, begin, min(k, begin + share));
  typename T::Patch sums = {};
  if constexpr (T::stages == 1) {
    multiply_at_once(sums, copier, memory[team].ring[0]);
  } else {
    multiply_through_ring(sums, copier, memory[team].ring, share);
  }

  const int top = blockIdx.y * T::rows, left = blockIdx.x * T::cols;
  float* const corner = c + (size_t(blockIdx.z) * m + top) * n + left;
  if constexpr (T::teams == 1 && Width == 4) {
    store_directly<T>(sums, corner, n, m - top, n - left);
  } else {
    store_together<T>(sums, memory, corner, n, m - top, n - left);
  }
}
