// Each FP32 core can start one multiply-add per cycle, so any cycle spent on other work is lost.
// Asynchronous copies now fill a ring buffer of tiles several steps ahead, and each thread reads
// its next operands while it multiplies the current ones. Occupancy may fall to an eighth. That
// does no harm, because the threads no longer wait for data.
// No tile size is best for every problem, so all sizes are template arguments: see tiling.cuh.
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

// If k is small, it fits in one stage and needs no ring buffer.
template <class T, int Width>
__device__ void multiply_at_once(typename T::Patch& sums, Copier<T, Width>& copier,
                                 typename T::Stage& stage) {
  copier.start_next(stage);
  __pipeline_wait_prior(0);
  __syncthreads();
#pragma unroll 8
  for (int i = 0; i < T::depth; ++i) Factors<T>(stage, i).multiply_into(sums);
}

// Each team handles `share` elements of k. As in split-k, each blockIdx.z writes its own copy of C.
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
