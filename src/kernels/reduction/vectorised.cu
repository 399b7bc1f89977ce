// Each thread now requests 64 bytes before it waits for any of them: see gather.cuh. Memory runs at
// full speed only while enough bytes are in flight (requested but not yet received). Watch the
// bandwidth reach the peak.
#include "block_reduce.cuh"
#include "gather.cuh"
#include "operators.cuh"

template <class Op>
__global__ void reduce_vectorised(const float* __restrict__ in, float* partials, size_t n) {
  const float value = block_reduce<Op>(gather<Op>(in, n));
  if (threadIdx.x == 0) partials[blockIdx.x] = value;
}
