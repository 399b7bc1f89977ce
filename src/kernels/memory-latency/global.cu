// The chain is in global memory. The whole block reads it once to fill the caches, and then one
// thread follows it. The size of the chain decides whether L1, L2 or DRAM serves the loads.
#include "chase.cuh"

__global__ void chase_global(const unsigned* chain, size_t links, int hops, unsigned* end,
                             long long* cycles) {
  unsigned seen = 0;
#pragma unroll 8
  for (size_t link = threadIdx.x; link < links; link += blockDim.x)
    seen |= chain[link * link_words];

  // Every link is even, so `first` is zero. The compiler cannot know that, so it keeps the loads.
  const unsigned first = __syncthreads_or(seen % 2);
  if (threadIdx.x == 0) chase(chain, first, hops, end, cycles);
}
