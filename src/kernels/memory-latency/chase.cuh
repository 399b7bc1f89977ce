// Each load returns the index for the next load, so the loads cannot overlap and the clock measures
// their latency.
#pragma once

constexpr int link_words = 32;  // One link per cache line, so no load fetches the next link.

__device__ inline void chase(const unsigned* chain, unsigned at, int hops, unsigned* end,
                             long long* cycles) {
  const long long start = clock64();
#pragma unroll 16
  for (int hop = 0; hop < hops; ++hop) at = chain[at];
  *end = at;
  *cycles = clock64() - start;
}
