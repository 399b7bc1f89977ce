// A tree reduction of one value per thread. The block size must be a multiple of 32.
#pragma once

// Shuffles let the threads of a warp read each other's registers, without shared memory or a
// barrier.
template <class Op>
__device__ float warp_reduce(float value) {
  for (int distance = 16; distance > 0; distance /= 2) {
    value = Op::combine(value, __shfl_down_sync(0xffffffff, value, distance));
  }
  return value;
}

// Thread 0 gets the result. There must be a barrier between two calls with the same Op.
template <class Op>
__device__ float block_reduce(float value) {
  __shared__ float of_warp[32];
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;

  value = warp_reduce<Op>(value);
  if (lane == 0) of_warp[warp] = value;
  __syncthreads();

  if (warp == 0) value = warp_reduce<Op>(lane < blockDim.x / 32 ? of_warp[lane] : Op::identity());
  return value;
}
