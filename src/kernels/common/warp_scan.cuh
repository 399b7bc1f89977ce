// Sums over the lanes of a whole warp, passed from register to register.
#pragma once

constexpr unsigned whole_warp = 0xffffffff;

// Each lane gets the sum of its own value and those of all lanes before it.
__device__ inline unsigned warp_inclusive_sum(unsigned value) {
  for (unsigned distance = 1; distance < 32; distance *= 2) {
    const unsigned earlier = __shfl_up_sync(whole_warp, value, distance);
    if (threadIdx.x % 32 >= distance) value += earlier;
  }
  return value;
}

// Every lane gets the sum of all 32.
__device__ inline unsigned warp_sum(unsigned value) {
#if __CUDA_ARCH__ >= 800
  return __reduce_add_sync(whole_warp, value);
#else
  return __shfl_sync(whole_warp, warp_inclusive_sum(value), 31);
#endif
}
