#include <cuda_fp16.h>

#include "baselines/cublas.hpp"
#include "runner/lab.hpp"
#include "runner/matrix_product.hpp"

namespace gpulab::labs {
namespace {

// The n rows of A, or the n columns of B. Zeros pad each to `pitch`, so that all start on 16 bytes.
Buffer<__half> factor(Lab& lab, const std::string& name, Index n, Index pitch) {
  return lab.input(name, n * pitch, [=](const Draw& draw) {
    return __float2half(draw.index % pitch < n ? summands(draw) : 0);
  });
}

Factors as_floats(Buffer<__half> a, Buffer<__half> b, Index n, Index pitch) {
  Factors factors{std::vector<float>(n * n), std::vector<float>(n * n)};
  parallel_for(n, 64, [&](Index begin, Index end) {
    for (Index line = begin; line < end; ++line) {
      for (Index k = 0; k < n; ++k) {
        factors.a[line * n + k] = __half2float(a[line * pitch + k]);
        factors.b[k * n + line] = __half2float(b[line * pitch + k]);
      }
    }
  });
  return factors;
}

}  // namespace

void tensor_cores(Lab& lab) {
  const Index n = lab.integer("n");
  const Index pitch = round_up(n, 8);
  const auto a = factor(lab, "a", n, pitch);
  const auto b = factor(lab, "b", n, pitch);
  lab.add_exact_trial();
  lab.work({.flops = 2 * n * n * n, .has_peak = false});
  lab.review([](Review& review) {
    review.metric("max_error", review.result().check->max_error, "absolute");
  });

  // docs/measuring.md derives how much more than FP32 each kind of sum may round.
  const auto product = [=](double coarseness) {
    return shared_reference(
        product_of([=] { return as_floats(a, b, n, pitch); }, {n, n, n}, coarseness));
  };
  const auto in_fp32 = product(1 + std::sqrt(n) / 16);
  const auto in_fp16 = product(0x1p13 * std::sqrt(ceil_div(n, 16)) / std::sqrt(n));
  const auto c = [=](Variant& v, const Reference<float>& reference) {
    return v.output<float>("c", n * n, reference);
  };

  lab.variant("wmma", [=](Variant& v) {
    v.launch(v.kernel("multiply_wmma", "float"), tiles(n, n, 128), 256, a, b, c(v, in_fp32), n,
             pitch);
  });

  lab.variant("wmma-fp16", [=](Variant& v) {
    v.launch(v.kernel("multiply_wmma", "__half"), tiles(n, n, 128), 256, a, b, c(v, in_fp16), n,
             pitch);
  });

  lab.variant("mma", [=](Variant& v) {
    v.launch(v.kernel("multiply_mma"), tiles(n, n, 128), 128, SharedBytes{80 << 10}, a, b,
             c(v, in_fp32), n, pitch);
  });

  lab.variant("cublas", [=](Variant& v) {
    v.call([=, out = c(v, in_fp32)](const Host& host) {
      baselines::multiply_halves(a.data(), b.data(), out.span(), n, pitch, host.stream);
    });
  });
}

}  // namespace gpulab::labs
