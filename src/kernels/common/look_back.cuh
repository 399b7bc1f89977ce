// How a block learns the sum of all the blocks before it, without a second launch.
//
// It posts its own total at once. Then it adds up the posts of the blocks before it, nearest first,
// until it meets one that already holds a running total, and posts a running total of its own.
// Waiting is safe because GPUs start blocks in order, so those waited for are running or done.
// CUDA does not promise that order, though CUB relies on it too.
#pragma once

#include "warp_scan.cuh"

// The kind of total and its value share one word, so that nobody can see one without the other.
// The host clears all posts before the launch. Each has a sector to itself, or blocks that keep
// reading one post would hold up the writing of its neighbours.
using Total = unsigned long long;
constexpr Total own_total = 1ull << 32, running_total = 2ull << 32;

struct alignas(32) Post {
  Total total;

  __device__ Total read() {
    return __nv_atomic_load_n(&total, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  }
  __device__ void write(Total value) {
    __nv_atomic_store_n(&total, value, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  }
};

// For one whole warp, which reads 32 posts at a time.
__device__ inline unsigned look_back(Post* posts, unsigned total) {
  const int lane = threadIdx.x % 32;
  if (lane == 0) posts[blockIdx.x].write(own_total | total);

  unsigned before = 0, running_lanes = 0;
  for (int block = blockIdx.x - 1 - lane; running_lanes == 0; block -= 32) {
    Total post = block < 0 ? running_total : 0;
    while (post == 0) post = posts[block].read();
    running_lanes = __ballot_sync(whole_warp, post >= running_total);
    const bool is_counted_already = (running_lanes & ((1u << lane) - 1)) != 0;
    before += warp_sum(is_counted_already ? 0 : unsigned(post));
  }
  if (lane == 0) posts[blockIdx.x].write(running_total | (before + total));
  return before;
}

// From the total of each warp to the sum of all the warps before it, in the whole grid.
template <int Warps>
__device__ unsigned sum_before_warp(Post* posts, unsigned warp_total) {
  __shared__ unsigned of_warp[Warps];
  const unsigned lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  if (lane == 0) of_warp[warp] = warp_total;
  __syncthreads();

  if (warp == 0) {
    const unsigned own = lane < Warps ? of_warp[lane] : 0;
    const unsigned before_block = look_back(posts, warp_sum(own));
    const unsigned within_block = warp_inclusive_sum(own) - own;
    if (lane < Warps) of_warp[lane] = before_block + within_block;
  }
  __syncthreads();
  return of_warp[warp];
}
