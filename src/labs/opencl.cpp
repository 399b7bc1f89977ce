#include "lab_api/references/matrix_product.hpp"
#include "labs/reduction_passes.hpp"

namespace gpulab::labs {
namespace {

// What the kernels' file calls its two sizes.
struct SizeNames {
  std::string block, tile;
};

using Launches = std::function<void(Variant&, const SizeNames&)>;

Launches addition(Lab& lab, Index n) {
  const auto a = lab.input("a", n, uniform(-1, 1));
  const auto b = lab.input("b", n, uniform(-1, 1));
  const auto sum = lab.output<float>("sum", n, [=](Index i) { return a[i] + b[i]; });
  lab.work({.bytes = a.bytes() + b.bytes() + sum.bytes()});
  return [=](Variant& v, const SizeNames& names) {
    const Index block = v.constant(names.block);
    v.launch(v.kernel("add"), ceil_div(n, block), block, a, b, sum, n);
  };
}

Launches summation(Lab& lab, Index n) {
  const auto in = lab.input("in", n, summands);
  const auto total =
      lab.output<float>("total", 1, [=] { return std::vector{bounded_sum(in.host())}; });
  lab.add_exact_trial();
  lab.work({.bytes = in.bytes()});
  return [=](Variant& v, const SizeNames& names) {
    launch_passes(v, v.kernel("reduce"), v.constant(names.block), in, total);
  };
}

Launches product(Lab& lab, Index elements) {
  const auto n = static_cast<Index>(std::sqrt(elements));
  const auto a = lab.input("a", n * n, summands);
  const auto b = lab.input("b", n * n, summands);
  const auto c = lab.output<float>("c", n * n, product_of(a, b, {n, n, n}));
  lab.add_exact_trial();
  lab.work({.bytes = a.bytes() + b.bytes() + c.bytes(), .flops = 2 * n * n * n});
  return [=](Variant& v, const SizeNames& names) {
    const Index tile = v.constant(names.tile);
    v.launch(v.kernel("matmul"), tiles(n, n, tile), {tile, tile}, a, b, c, n);
  };
}

}  // namespace

// The two differ only in their kernels' file, which the catalogue names.
void opencl(Lab& lab) {
  const std::string problem = lab.choice("problem");
  const auto describe = problem == "add" ? addition : problem == "reduce" ? summation : product;
  const Launches launches = describe(lab, lab.integer("n"));
  lab.variant("opencl", [=](Variant& v) { launches(v, {"GROUP", "TILE"}); });
  lab.variant("cuda", [=](Variant& v) { launches(v, {"block", "tile"}); });
}

}  // namespace gpulab::labs
