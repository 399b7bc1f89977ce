// The paths differ only in one number, so this variant computes that number and has no branch
// between paths. Threads of a warp can use different data at no cost; only different instructions
// cost time. Watch the divergent branches.
#include "../common/churn.cuh"

template <int Paths>
__global__ void branchless(const unsigned* in, unsigned* out, size_t n, unsigned multiplier,
                           int steps) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) out[i] = churn(in[i], multiplier, 2 * (i % Paths) + 1, steps);
}
