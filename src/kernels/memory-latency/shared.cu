// The chain is copied into shared memory, which is on the SM itself.
#include "chase.cuh"

template <int Words>
__global__ void chase_shared(const unsigned* chain, int hops, unsigned* end, long long* cycles) {
  __shared__ unsigned copy[Words];
  for (int i = 0; i < Words; ++i) copy[i] = chain[i];
  chase(copy, 0, hops, end, cycles);
}
