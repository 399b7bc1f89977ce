// Copies a warp's part of an array into shared memory. An asynchronous copy does not pass the data
// through registers, so a warp can have many kilobytes in flight (requested but not yet received).
#pragma once

#include <cuda_pipeline_primitives.h>

// Memory would be idle while blocks wait for each other. So each block also prefetches into L2 the
// data that a later block will need.
template <int Count, class T>
__device__ void fetch_ahead(const T* in, size_t first, size_t n) {
#if __CUDA_ARCH__ >= 900
  constexpr size_t ahead = 1 << 20;
  if (threadIdx.x % 32 != 0 || first + ahead + Count > n) return;
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(in + first + ahead),
               "n"(4 * Count));
#endif
}

// Copies `Count` 4-byte elements, starting at in[first]. Elements past in[n - 1] become `filler`.
template <int Count, class T>
__device__ void stage(T* share, const T* in, size_t first, size_t n, T filler) {
  const unsigned lane = threadIdx.x % 32;
  if (first + Count <= n) {
#pragma unroll
    for (int row = 0; row < Count; row += 128) {
      __pipeline_memcpy_async(&share[row + 4 * lane], &in[first + row + 4 * lane], 16);
    }
  } else {
    for (int i = 4 * lane; i < Count; i += 128) {
      if (first + i + 4 <= n) {
        __pipeline_memcpy_async(&share[i], &in[first + i], 16);
      } else {
        for (int j = i; j < i + 4; ++j) share[j] = first + j < n ? in[first + j] : filler;
      }
    }
  }
  __pipeline_commit();
  fetch_ahead<Count>(in, first, n);
  __pipeline_wait_prior(0);
  __syncwarp();
}
