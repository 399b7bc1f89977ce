// The same pairs are combined, but now by the first threads of the block, so most warps are either
// fully active or idle. Watch the active lanes rise. The cost is that neighbouring threads now
// access words that are 2, 4, 8... apart, which causes bank conflicts in shared memory.
#include "operators.cuh"

template <class Op>
__global__ void reduce_strided(const float* in, float* partials, size_t n) {
  extern __shared__ float s[];
  const unsigned t = threadIdx.x;
  const size_t i = size_t{blockIdx.x} * blockDim.x + t;
  s[t] = i < n ? in[i] : Op::identity();
  __syncthreads();

  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    const unsigned at = 2 * step * t;
    if (at + step < blockDim.x) s[at] = Op::combine(s[at], s[at + step]);
    __syncthreads();
  }
  if (t == 0) partials[blockIdx.x] = s[0];
}
