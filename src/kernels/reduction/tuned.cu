// Two changes. Each thread keeps four 16-byte loads in flight, which hides the latency of memory:
// that shows at large n. And each block combines its result straight into the total, which saves
// the second launch: that shows at small n. Somebody must first clear the total, so block 0 does
// that while the others load, and hands each of them a ticket to say that it is done.
// That relies on block 0 starting first, which GPUs do, though CUDA does not promise it.
#include "block_reduce.cuh"
#include "operators.cuh"

constexpr int loads_in_flight = 4;

// Like volatile accesses, but they need only reach this GPU's L2, not the whole system.
__device__ unsigned look_at(const unsigned* ticket) {
  unsigned value;
  asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];"
               : "=r"(value)
               : "l"(__cvta_generic_to_global(ticket))
               : "memory");
  return value;
}

__device__ void set(unsigned* ticket, unsigned value) {
  asm volatile("st.relaxed.gpu.global.u32 [%0], %1;"
               :
               : "l"(__cvta_generic_to_global(ticket)), "r"(value)
               : "memory");
}

template <class Op>
__device__ float gather(const float* __restrict__ in, size_t n, unsigned block, unsigned blocks) {
  const float4* const quads = reinterpret_cast<const float4*>(in);
  const size_t quad_count = n / 4;
  const size_t per_block = loads_in_flight * blockDim.x;
  const float nothing = Op::identity();

  float value = nothing;
  for (size_t first = block * per_block + threadIdx.x; first < quad_count;
       first += blocks * per_block) {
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
  return block == 0 && leftover < n ? Op::combine(value, in[leftover]) : value;
}

// Waiting for block 0 is safe only because a GPU starts it first, and it waits for nobody.
template <class Op>
__global__ void reduce_tuned(const float* __restrict__ in, float* total, unsigned* tickets,
                             size_t n) {
  const unsigned gatherers = gridDim.x - 1;
  if (blockIdx.x == 0) {
    if (threadIdx.x == 0) *total = Op::identity();
    __syncthreads();
    __threadfence();  // Whoever sees a ticket must also see the cleared total.
    for (unsigned i = threadIdx.x; i < gatherers; i += blockDim.x) set(&tickets[i], 1);
    return;
  }

  // The early looks cost nothing, as other work goes on while they travel.
  unsigned* const ticket = &tickets[blockIdx.x - 1];
  unsigned has_ticket = threadIdx.x == 0 ? look_at(ticket) : 1;
  float value = gather<Op>(in, n, blockIdx.x - 1, gatherers);
  if (!has_ticket) has_ticket = look_at(ticket);
  value = block_reduce<Op>(value);
  if (threadIdx.x != 0) return;

  while (!has_ticket) has_ticket = look_at(ticket);
  set(ticket, 0);  // Ready for the next launch.
  Op::combine_atomically(total, value);
}
