#include <cuda_fp16.h>

#include "baselines/cublas.hpp"
#include "lab_api/lab.hpp"
#include "lab_api/references/matrix_product.hpp"
#include "labs/tensor_map.hpp"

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

struct Operands {
  Buffer<__half> a, b;
  Buffer<float> c;
  Index n, pitch;
};

void launch_wmma(Variant& v, const Operands& o, const std::string& sum) {
  const auto [tile, warps] = v.constants("tile", "warps");
  v.launch(v.kernel("multiply_wmma", sum), tiles(o.n, o.n, tile), warps * warp_size, o.a, o.b, o.c,
           o.n, o.pitch);
}

void launch_mma(Variant& v, const Operands& o) {
  const auto [tile, threads, ring_bytes] = v.constants("tile", "threads", "stages * sizeof(Stage)");
  v.launch(v.kernel("multiply_mma"), tiles(o.n, o.n, tile), threads, SharedBytes{ring_bytes}, o.a,
           o.b, o.c, o.n, o.pitch);
}

void launch_wgmma(Variant& v, const Operands& o) {
  const auto [pair, cols, block, ring_bytes] =
      v.constants("pair", "cols", "threads", "memory_bytes");
  const auto box_rows = v.constants("rows", "cols / pair", "box_rows");  // Of A, B and C.
  const SharedBytes ring{ring_bytes};
  // A pair of blocks takes a square at a time. Use no more pairs than the same rounds need.
  const Index squares = tiles(o.n, o.n, cols).count();
  const Index grid = pair * ceil_div(squares, ceil_div(squares, v.gpu().sm_count / pair));
  const bool is_aligned = o.n % 4 == 0;
  const Kernel kernel = v.kernel("multiply_tuned", is_aligned ? "TensorMap" : "float*");
  v.declare(kernel, grid, block, ring);
  v.call([=](Host& host) {
    const auto launch = [&](auto c) {
      host.launch(host.stream(), {kernel, grid, block, ring.bytes},
                  tensor_map(o.a.data(), o.n, o.pitch, box_rows[0]),
                  tensor_map(o.b.data(), o.n, o.pitch, box_rows[1]), c, static_cast<int>(o.n));
    };
    is_aligned ? launch(tensor_map(o.c.data(), o.n, o.n, box_rows[2])) : launch(o.c.data());
  });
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
    if (const auto& check = review.result().evidence.check)
      review.metric("max_error", check->max_error, "absolute");
  });

  // docs/measuring.md derives how much more than FP32 each kind of sum may round.
  const auto product = [=](double coarseness) {
    return shared_reference(
        product_of([=] { return as_floats(a, b, n, pitch); }, {n, n, n}, coarseness));
  };
  const auto in_fp32 = product(1 + std::sqrt(n) / 16);
  const auto in_fp16 = product(0x1p13 * std::sqrt(ceil_div(n, 16)) / std::sqrt(n));
  const auto operands = [=](Variant& v, const Reference<float>& reference) {
    return Operands{a, b, v.output<float>("c", n * n, reference), n, pitch};
  };

  lab.variant("wmma", [=](Variant& v) { launch_wmma(v, operands(v, in_fp32), "float"); });
  lab.variant("wmma-fp16", [=](Variant& v) { launch_wmma(v, operands(v, in_fp16), "__half"); });
  lab.variant("mma", [=](Variant& v) { launch_mma(v, operands(v, in_fp32)); });

  lab.variant("tuned", [=](Variant& v) {
    if (v.gpu().capability == 90) return launch_wgmma(v, operands(v, in_fp32));
    v.review([](Review& review) {
      review.note("only Hopper has wgmma, so this is the best earlier rung");
    });
    const bool has_mma = v.gpu().capability >= 80;
    v.use_source(has_mma ? "tensor-cores/mma.cu" : "tensor-cores/wmma.cu");
    has_mma ? launch_mma(v, operands(v, in_fp32)) : launch_wmma(v, operands(v, in_fp32), "float");
  });

  lab.variant("cublas", [=](Variant& v) {
    v.call([=, out = operands(v, in_fp32).c](Host& host) {
      baselines::multiply_halves(a.data(), b.data(), out.span(), n, pitch, host.stream());
    });
  });
}

}  // namespace gpulab::labs
