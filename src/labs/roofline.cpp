#include "lab_api/figures/curves.hpp"
#include "labs/multiply_add.hpp"

namespace gpulab::labs {
namespace {

void add_steps(Variant& v, Buffer<float> in, Index steps) {
  const auto out = v.output<float>("out", in.size(), multiply_add::expected(in, steps));
  v.work({.bytes = in.bytes() + out.bytes(), .flops = 2 * steps * in.size()});
  multiply_add::launch(v, in, out, steps);
}

std::optional<Figure> draw_roofline(std::span<const Result> rows) {
  const auto memory = std::ranges::find(rows, "memory-roof", &Result::variant);
  const auto compute = std::ranges::find(rows, "compute-roof", &Result::variant);
  Curves curves;
  for (const Result& row : rows) {
    if (row.variant != "kernel") continue;
    const double intensity =
        static_cast<double>(row.work.flops) / static_cast<double>(row.work.bytes);
    if (memory != rows.end() && compute != rows.end()) {
      curves.add("roof", intensity, std::min(memory->rate() * intensity, compute->rate()));
    }
    curves.add("kernel", intensity, row.rate());
  }
  return curves.figure("GFLOP/s against intensity", "FLOP a byte");
}

}  // namespace

void roofline(Lab& lab) {
  const Index n = lab.integer("n");
  const auto in = lab.input("in", n, multiply_add::input);

  lab.variant("memory-roof", [=](Variant& v) {
    const auto out = v.output<float>("out", n, [=](Index i) { return in[i]; });
    v.work({.bytes = in.bytes() + out.bytes(), .is_comparable = false});
    v.call([=](Host& host) { host.copy(host.stream(), out.data(), in.data(), n); });
  });

  // Whole waves of blocks, and so many steps that their loads and stores do not count.
  lab.variant("compute-roof", [](Variant& v) {
    const Index wave = v.resident_blocks(v.kernel("multiply_add"), multiply_add::block);
    add_steps(v, v.input("few", 4 * wave * multiply_add::per_block(v), multiply_add::input),
              1 << 14);
  });

  // A step is two operations, and an element moves eight bytes.
  lab.variant("kernel", [=](Variant& v) {
    const double steps = 4 * v.number("intensity");
    v.require(steps == std::floor(steps),
              "whole steps need an --intensity that is a multiple of 0.25");
    add_steps(v, in, static_cast<Index>(steps));
  });

  lab.summarise(draw_roofline);
}

}  // namespace gpulab::labs
