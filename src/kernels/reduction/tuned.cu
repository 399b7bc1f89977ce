// Two changes. Each thread keeps four 16-byte loads in flight, which hides the latency of memory:
// that shows at large n. And the grid's last block does nothing but collect the others' results as
// they arrive, which saves the second launch: that shows at small n.
#include "block_reduce.cuh"
#include "operators.cuh"

constexpr int loads_in_flight = 4;

// A slot for each block. The result and the flag that says it is there share one word, so neither
// can arrive without the other, and no fence is needed. `volatile` makes each look go to memory.
using Slot = unsigned long long;
constexpr Slot full = Slot{1} << 32;
__device__ volatile Slot mailbox[8192];

template <class Op>
__device__ float gather(const float* __restrict__ in, size_t n, unsigned blocks) {
  const float4* const quads = reinterpret_cast<const float4*>(in);
  const size_t quad_count = n / 4;
  const size_t per_block = loads_in_flight * blockDim.x;
  const float nothing = Op::identity();

  float value = nothing;
  for (size_t first = blockIdx.x * per_block + threadIdx.x; first < quad_count;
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
  return blockIdx.x == 0 && leftover < n ? Op::combine(value, in[leftover]) : value;
}

// Waiting for other blocks is safe here only because they themselves never wait.
template <class Op>
__device__ float collect(unsigned blocks) {
  float value = Op::identity();
  for (unsigned block = threadIdx.x; block < blocks; block += blockDim.x) {
    Slot slot = 0;
    while (slot == 0) slot = mailbox[block];
    mailbox[block] = 0;  // Ready for the next launch.
    value = Op::combine(value, __uint_as_float(slot));
  }
  return value;
}

template <class Op>
__global__ void reduce_tuned(const float* __restrict__ in, float* total, size_t n) {
  const unsigned gatherers = gridDim.x - 1;
  const bool is_collector = blockIdx.x == gatherers;
  const float value =
      block_reduce<Op>(is_collector ? collect<Op>(gatherers) : gather<Op>(in, n, gatherers));

  if (threadIdx.x != 0) return;
  if (is_collector) {
    *total = value;
  } else {
    mailbox[blockIdx.x] = full | __float_as_uint(value);
  }
}
