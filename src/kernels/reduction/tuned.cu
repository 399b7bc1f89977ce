// Two changes. Each thread keeps four 16-byte loads in flight, which hides the latency of memory:
// that shows at large n. And the block that finishes last combines the others' results, which saves
// the second launch: that shows at small n.
#include "block_reduce.cuh"
#include "operators.cuh"

constexpr int loads_in_flight = 4;

__device__ unsigned blocks_finished = 0;

// Whether all other blocks have published their results. atomicInc wraps the counter to zero at
// the last block, which leaves it ready for the next launch.
__device__ bool publish(float result, float* partials) {
  partials[blockIdx.x] = result;
  __threadfence();  // Whoever sees the count must also see the result,
  const bool last = atomicInc(&blocks_finished, gridDim.x - 1) == gridDim.x - 1;
  __threadfence();  // and must not read the results before the count.
  return last;
}

template <class Op>
__global__ void reduce_tuned(const float* __restrict__ in, float* partials, float* total,
                             size_t n) {
  const float4* const quads = reinterpret_cast<const float4*>(in);
  const size_t quad_count = n / 4;
  const size_t per_block = loads_in_flight * blockDim.x;
  const float nothing = Op::identity();

  float value = nothing;
  for (size_t first = blockIdx.x * per_block + threadIdx.x; first < quad_count;
       first += gridDim.x * per_block) {
    float4 loaded[loads_in_flight];
    for (int k = 0; k < loads_in_flight; ++k) {
      const size_t i = first + k * blockDim.x;
      loaded[k] = i < quad_count ? quads[i] : float4{nothing, nothing, nothing, nothing};
    }
    for (const float4& q : loaded) {
      value = Op::combine(value, Op::combine(Op::combine(q.x, q.y), Op::combine(q.z, q.w)));
    }
  }
  const size_t leftover = 4 * quad_count + threadIdx.x;
  if (blockIdx.x == 0 && leftover < n) value = Op::combine(value, in[leftover]);

  value = block_reduce<Op>(value);
  if (!__syncthreads_or(threadIdx.x == 0 && publish(value, partials))) return;

  value = nothing;
  for (unsigned i = threadIdx.x; i < gridDim.x; i += blockDim.x) {
    value = Op::combine(value, partials[i]);
  }
  value = block_reduce<Op>(value);
  if (threadIdx.x == 0) *total = value;
}
