// Decoupled look-back: a block gets the sum of all earlier blocks without a second kernel launch.
//
// The block first publishes its own total in a Post. Then it adds up the posts of earlier blocks,
// nearest first, until it finds one that holds a running total (the sum up to and including that
// block). Finally it publishes its own running total.
//
// In practice GPUs start blocks in order, so the wait is short. CUDA does not guarantee that order,
// so a thread that has waited too long computes the missing block's total itself.
#pragma once

#include "overlap.cuh"
#include "warp_scan.cuh"

// The kind of total and its value are stored in one word, so they are always read together. The
// previous kernel clears all posts. Each post has its own 32-byte sector. Otherwise, blocks that
// keep reading one post would delay the writes to its neighbours.
using Total = unsigned long long;
constexpr Total own_total = 1ull << 32, running_total = 2ull << 32;
constexpr int patience = 1024;  // How often a thread reads one post before it gives up.

struct alignas(32) Post {
  Total total;

  __device__ Total read() {
    return __nv_atomic_load_n(&total, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  }
  __device__ void write(Total value) {
    __nv_atomic_store_n(&total, value, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
  }
};

// All threads of one warp must call this. The warp reads 32 posts at a time.
template <class Recount>
__device__ unsigned look_back(Post* posts, unsigned total, Recount total_of_block) {
  const int lane = threadIdx.x % 32;
  wait_for_last_kernel();
  if (lane == 0) posts[blockIdx.x].write(own_total | total);

  unsigned before = 0, running_lanes = 0;
  for (int block = blockIdx.x - 1 - lane; running_lanes == 0; block -= 32) {
    Total post = block < 0 ? running_total : 0;
    for (int reads = 0; post == 0 && reads < patience; ++reads) post = posts[block].read();
    if (post == 0) post = own_total | total_of_block(block);
    running_lanes = __ballot_sync(whole_warp, post >= running_total);
    const bool is_counted_already = (running_lanes & ((1u << lane) - 1)) != 0;
    before += warp_sum(is_counted_already ? 0 : unsigned(post));
  }
  if (lane == 0) posts[blockIdx.x].write(running_total | (before + total));
  return before;
}
