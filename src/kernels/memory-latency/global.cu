// The chain is in global memory. The whole block reads it once, which leaves as much of it in the
// caches as they hold, and then one thread follows it. Only its size decides who answers.
#include "chase.cuh"

__global__ void chase_global(const unsigned* chain, size_t links, int hops, unsigned* end,
                             long long* cycles) {
  unsigned seen = 0;
#pragma unroll 8
  for (size_t link = threadIdx.x; link < links; link += blockDim.x)
    seen |= chain[link * link_words];

  // Every link is even, so this is zero. The compiler cannot know that, and must keep the loads.
  const unsigned first = __syncthreads_or(seen % 2);
  if (threadIdx.x == 0) chase(chain, first, hops, end, cycles);
}
