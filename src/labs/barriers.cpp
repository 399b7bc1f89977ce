#include "lab_api/lab.hpp"

namespace gpulab::labs {

void barriers(Lab& lab) {
  const Index n = lab.integer("n");
  const auto in = lab.input("in", n, uniform(-1, 1));
  const auto at = [=](Index i) { return i < n ? double{in[i]} : 0; };
  const auto out = lab.output<float>("out", n, [=](Index i) {
    return bounded_sum({at(i) / 4, at(i + 1) / 2, at(i + 2) / 4});
  });
  lab.work({.bytes = in.bytes() + out.bytes()});

  const auto smooth_twice = [=](Variant& v) {
    const Index block = v.integer("block");
    v.launch(v.kernel("smooth_twice"), ceil_div(n, block), block, shared<float>(block), in, out, n);
  };
  const auto broken = [=](Variant& v) {
    v.require(n >= v.integer("block"), "the mistake shows only if --n fills a --block");
    smooth_twice(v);
  };

  lab.variant("right", smooth_twice);
  lab.variant("missing", broken);
  lab.variant("in-branch", broken);

  lab.variant("two-launches", [=](Variant& v) {
    const Index block = v.integer("block");
    const auto once = v.scratch<float>("once", n);
    v.launch(v.kernel("smooth_once"), ceil_div(n, block), block, in, once, n);
    v.launch(v.kernel("smooth_once"), ceil_div(n, block), block, once, out, n);
  });
}

}  // namespace gpulab::labs
