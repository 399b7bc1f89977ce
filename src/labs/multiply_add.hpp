// The host's side of kernels/common/multiply-add.cu.
#pragma once

#include "lab_api/lab.hpp"

namespace gpulab::labs::multiply_add {

// With small whole numbers and a multiplier of one, nothing rounds and every step shows.
inline constexpr float multiplier = 1;
inline float input(const Draw& draw) { return static_cast<float>(1 + draw.bits % 15); }

inline auto expected(Buffer<float> in, Index steps) {
  return [=](Index i) { return in[i] + static_cast<float>(steps); };
}

inline constexpr Index block = 256;
inline Index per_block(Variant& v) { return v.constant("per_thread") * block; }

inline void launch(Variant& v, Buffer<float> in, Buffer<float> out, Index steps) {
  v.launch(v.kernel("multiply_add"), ceil_div(in.size(), per_block(v)), block, in, out, in.size(),
           multiplier, steps);
}

// For host code that makes the launches itself.
class Launcher {
 public:
  // Declares one launch of `n` elements, for the result.
  Launcher(Variant& v, Index n) : kernel_(v.kernel("multiply_add")), per_block_(per_block(v)) {
    v.declare(kernel_, ceil_div(n, per_block_), block);
  }

  void operator()(Host& host, Stream stream, const float* in, float* out, Index n,
                  Index steps) const {
    host.launch(stream, {kernel_, ceil_div(n, per_block_), block}, in, out, n, multiplier,
                static_cast<int>(steps));
  }

 private:
  Kernel kernel_;
  Index per_block_;
};

}  // namespace gpulab::labs::multiply_add
