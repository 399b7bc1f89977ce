// Each load gives the address of the next, so no two overlap and the clock counts their latency.
#pragma once

constexpr int link_words = 32;  // One link a cache line, so that no load brings in the next one.

__device__ inline void chase(const unsigned* chain, unsigned at, int hops, unsigned* end,
                             long long* cycles) {
  const long long start = clock64();
#pragma unroll 16
  for (int hop = 0; hop < hops; ++hop) at = chain[at];
  *end = at;
  *cycles = clock64() - start;
}
