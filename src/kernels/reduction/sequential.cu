// Each step now combines the upper half of the values with the lower half, so neighbouring threads
// read neighbouring banks. Watch the bank conflicts fall to zero. The block size must be a power of
// two, so that it halves evenly.
#include "operators.cuh"

template <class Op>
__global__ void reduce_sequential(const float* in, float* partials, size_t n) {
  extern __shared__ float s[];
  const unsigned t = threadIdx.x;
  const size_t i = size_t{blockIdx.x} * blockDim.x + t;
  s[t] = i < n ? in[i] : Op::identity();
  __syncthreads();

  for (unsigned half = blockDim.x / 2; half > 0; half /= 2) {
    if (t < half) s[t] = Op::combine(s[t], s[t + half]);
    __syncthreads();
  }
  if (t == 0) partials[blockIdx.x] = s[0];
}
