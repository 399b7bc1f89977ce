// Sums over all 32 threads of a warp. The values move directly between the threads' registers.
#pragma once

constexpr unsigned whole_warp = 0xffffffff;

// Each thread gets the sum of its own value and the values of all earlier threads in its warp.
__device__ inline unsigned warp_inclusive_sum(unsigned value) {
  for (unsigned distance = 1; distance < 32; distance *= 2) {
    const unsigned earlier = __shfl_up_sync(whole_warp, value, distance);
    if (threadIdx.x % 32 >= distance) value += earlier;
  }
  return value;
}

// Every thread gets the sum of all 32 values.
__device__ inline unsigned warp_sum(unsigned value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_add_sync(whole_warp, value);
#else
  return __shfl_sync(whole_warp, warp_inclusive_sum(value), 31);
#endif
}
