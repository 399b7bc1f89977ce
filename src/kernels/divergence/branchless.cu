// The paths differ only in a number, so that number is computed and the branch goes. Lanes may hold
// different data for free; only different instructions cost. Watch the divergent branches.
#include "../common/churn.cuh"

template <int Paths>
__global__ void branchless(const unsigned* in, unsigned* out, size_t n, unsigned multiplier,
                           int steps) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = churn(in[i], multiplier, 2 * (i % Paths) + 1, steps);
}
