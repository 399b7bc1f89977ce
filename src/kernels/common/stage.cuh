// Copies a warp's share of an array into shared memory. An asynchronous copy passes through no
// register, so a warp can have many kilobytes on their way at once.
#pragma once

#include <cuda_pipeline_primitives.h>

// Takes `Count` 4-byte elements from in[first], with `filler` for those past in[n - 1].
template <int Count, class T>
__device__ void stage(T* share, const T* in, size_t first, size_t n, T filler) {
  const unsigned lane = threadIdx.x % 32;
  if (first + Count <= n) {
#pragma unroll
    for (int row = 0; row < Count; row += 128) {
      __pipeline_memcpy_async(&share[row + 4 * lane], &in[first + row + 4 * lane], 16);
    }
    __pipeline_commit();
    __pipeline_wait_prior(0);
  } else {
    for (int i = lane; i < Count; i += 32) share[i] = first + i < n ? in[first + i] : filler;
  }
  __syncwarp();
}
