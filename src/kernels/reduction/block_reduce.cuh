// A tree over one value a thread, in blocks made of whole warps.
#pragma once

// Lanes read each other's registers, so a warp needs neither shared memory nor a barrier.
template <class Op>
__device__ float warp_reduce(float value) {
  for (int distance = 16; distance > 0; distance /= 2) {
    value = Op::combine(value, __shfl_down_sync(0xffffffff, value, distance));
  }
  return value;
}

// Thread 0 gets the result. Between two calls there must be a barrier.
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
