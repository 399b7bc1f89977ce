#include "baselines/cub.hpp"
#include "lab_api/attempt.hpp"

namespace gpulab::labs {

void vector_add(Lab& lab) {
  const Index n = lab.integer("n");
  const auto a = lab.input("a", n, uniform(-1, 1));
  const auto b = lab.input("b", n, uniform(-1, 1));
  // One addition rounds alike everywhere, so the results must match to the last bit.
  const auto sum = lab.output<float>("sum", n, [=](Index i) { return a[i] + b[i]; });
  lab.work({.bytes = a.bytes() + b.bytes() + sum.bytes(), .light_flops = n});

  lab.variant("naive", [=](Variant& v) {
    const Index block = v.integer("block");
    v.launch(v.kernel("add_naive"), ceil_div(n, block), block, a, b, sum, n);
  });

  lab.variant("grid-stride", [=](Variant& v) {
    const Index block = v.integer("block");
    const Kernel kernel = v.kernel("add_grid_stride");
    const Index grid = std::min(ceil_div(n, block), v.resident_blocks(kernel, block));
    v.launch(kernel, grid, block, a, b, sum, n);
  });

  lab.variant("tuned", [=](Variant& v) {
    // With these loads, Hopper's memory runs best at 1536 threads an SM, not the 2048 that fit. A
    // short vector needs smaller blocks, to reach every SM.
    const Index block = n >= 1 << 24 ? 768 : 256;
    const Index grid = ceil_div(n / v.constant("per_thread"), block) + 1;
    v.launch(v.kernel("add_tuned"), grid, block, a, b, sum, n);
  });

  lab.variant("cub", [=](Variant& v) {
    v.call([=](Host& host) { baselines::add(a.span(), b.span(), sum.span(), host.stream()); });
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    attempt.launch(v, "add", attempt.grid_over(n), a, b, sum, n);
  });
}

}  // namespace gpulab::labs
