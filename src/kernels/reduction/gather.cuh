// One thread's part of a grid-stride loop, with four 16-byte loads in flight at a time.
#pragma once

constexpr int loads_in_flight = 4;

template <class Op>
__device__ float gather(const float* __restrict__ in, size_t n) {
  const float4* const quads = reinterpret_cast<const float4*>(in);
  const size_t quad_count = n / 4;
  const size_t per_block = loads_in_flight * blockDim.x;
  const float nothing = Op::identity();

  const size_t leftover = 4 * quad_count + threadIdx.x;
  float value = blockIdx.x == 0 && leftover < n ? in[leftover] : nothing;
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
  return value;
}
