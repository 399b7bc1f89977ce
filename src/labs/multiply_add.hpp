// The host's side of kernels/common/multiply-add.cu.
#pragma once

#include "labs/host_calls.hpp"

namespace gpulab::labs::multiply_add {

// With small whole numbers and a multiplier of one, nothing rounds and every step shows.
inline constexpr float multiplier = 1;
inline float input(const Draw& draw) { return static_cast<float>(1 + draw.bits % 15); }

inline auto expected(Buffer<float> in, Index steps) {
  return [=](Index i) { return in[i] + static_cast<float>(steps); };
}

inline constexpr Index block = 256;
inline Index blocks_for(Index n) { return ceil_div(n, 4 * block); }

inline void launch(Variant& v, Buffer<float> in, Buffer<float> out, Index steps) {
  v.launch(v.kernel("multiply_add"), blocks_for(in.size()), block, in, out, in.size(), multiplier,
           steps);
}

// For host code that makes the launches itself, each of about `n` elements.
inline Kernel declare(Variant& v, Index n) {
  Kernel kernel = v.kernel("multiply_add");
  v.declare(kernel, blocks_for(n), block);
  return kernel;
}

inline void launch(Stream stream, const void* kernel, const float* in, float* out, Index n,
                   Index steps) {
  launch_on(stream, kernel, blocks_for(n), block, {}, in, out, n, multiplier,
            static_cast<int>(steps));
}

}  // namespace gpulab::labs::multiply_add
