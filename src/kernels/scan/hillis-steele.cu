// In each step, every thread adds the value that is `distance` places before its own, and then the
// distance doubles. This needs only log2(block) steps, but almost every thread adds in every step.
#include "add_offsets.cuh"

__global__ void scan_hillis_steele(const unsigned* in, unsigned* out, unsigned* totals, size_t n) {
  extern __shared__ unsigned s[];
  const unsigned t = threadIdx.x;
  const size_t i = size_t{blockIdx.x} * blockDim.x + t;
  const unsigned own = i < n ? in[i] : 0;

  unsigned sum = own;
  for (unsigned distance = 1; distance < blockDim.x; distance *= 2) {
    s[t] = sum;
    __syncthreads();
    if (t >= distance) sum += s[t - distance];
    __syncthreads();  // No thread may overwrite a value that another still has to read.
  }

  if (i < n) out[i] = sum - own;
  if (t == blockDim.x - 1) totals[blockIdx.x] = sum;
}
