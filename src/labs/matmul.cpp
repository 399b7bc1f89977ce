#include "baselines/cublas.hpp"
#include "lab_api/attempt.hpp"
#include "lab_api/references/matrix_product.hpp"

namespace gpulab::labs {

void matmul(Lab& lab) {
  const Index m = lab.integer("m");
  const Index n = lab.integer("n");
  const Index k = lab.integer("k");
  const auto a = lab.input("a", m * k, summands);
  const auto b = lab.input("b", k * n, summands);
  const auto c = lab.output<float>("c", m * n, product_of(a, b, {m, n, k}));
  lab.add_exact_trial();
  lab.work({.bytes = a.bytes() + b.bytes() + c.bytes(), .flops = 2 * m * n * k});

  const auto launch = [=](Variant& v, const Kernel& kernel, Dim3 grid, Dim3 block) {
    v.launch(kernel, grid, block, a, b, c, m, n, k);
  };

  lab.variant("naive", [=](Variant& v) {
    launch(v, v.kernel("matmul_naive"), {ceil_div(m, 32), ceil_div(n, 8)}, {32, 8});
  });

  lab.variant("coalesced", [=](Variant& v) {
    launch(v, v.kernel("matmul_coalesced"), {ceil_div(n, 32), ceil_div(m, 8)}, {32, 8});
  });

  lab.variant("tiled", [=](Variant& v) {
    const Index tile = v.integer("tile");
    launch(v, v.kernel("matmul_tiled", tile), tiles(n, m, tile), {tile, tile});
  });

  const auto launch_patches = [=](Variant& v, const std::string& kernel) {
    const auto [tile, side] = v.constants("tile", "side");
    launch(v, v.kernel(kernel), tiles(n, m, tile), {side, side});
  };
  lab.variant("register-blocked",
              [=](Variant& v) { launch_patches(v, "matmul_register_blocked"); });
  lab.variant("vectorised", [=](Variant& v) { launch_patches(v, "matmul_vectorised"); });
  lab.variant("tuned", [=](Variant& v) {
    const auto [rows, cols, threads, ring_bytes] =
        v.constants("rows", "cols", "threads", "stages * sizeof(Stage)");
    const Index width = n % 4 == 0 ? 4 : 1;  // A 16-byte copy must be aligned.
    v.launch(v.kernel("matmul_tuned", width), {ceil_div(n, cols), ceil_div(m, rows)}, threads,
             SharedBytes{ring_bytes}, a, b, c, m, n, k);
  });
  lab.variant("cublas", [=](Variant& v) {
    v.call([=](Host& host) {
      baselines::multiply(a.span(), b.span(), c.span(), m, n, k, host.stream());
    });
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    attempt.launch(v, "matmul", attempt.grid_over({n, m}), a, b, c, m, n, k);
  });
}

}  // namespace gpulab::labs
