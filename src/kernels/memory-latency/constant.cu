// The chain is in constant memory, which is in device memory but has its own small cache on each
// SM.
#include "chase.cuh"

__constant__ unsigned chain[256];

__global__ void chase_constant(int hops, unsigned* end, long long* cycles) {
  chase(chain, 0, hops, end, cycles);
}
