#include "lab_api/lab.hpp"

namespace gpulab::labs {

void coalescing(Lab& lab) {
  const Index n = lab.integer("n");
  const auto in = lab.input("in", n, uniform(-1, 1));
  const auto out = lab.output<float>("out", n, [=](Index i) { return in[i]; });
  lab.work({.bytes = in.bytes() + out.bytes()});

  lab.variant("copy", [=](Variant& v) {
    const Index block = v.integer("block");
    const Index stride = v.integer("stride");
    const Dim3 grid{ceil_div(n, stride * block), stride};
    v.launch(v.kernel("copy_strided"), grid, block, in, out, n, stride, v.integer("offset") % n);
  });
}

}  // namespace gpulab::labs
