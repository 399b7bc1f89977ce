#include <bit>
#include <limits>

#include "baselines/cub.hpp"
#include "lab_api/attempt.hpp"
#include "labs/reduction_passes.hpp"

namespace gpulab::labs {
namespace {

using baselines::Reduction;

struct Operator {
  Reduction kind;
  std::string type;  // Its name in operators.cuh.
  float identity;
  Fill<float> input;
};

// Values of one sign, so that a search started from zero fails. In the exact trial the answer
// stands last, where a kernel that drops its tail misses it.
Fill<float> away_from_zero(float sign) {
  return [=](const Draw& draw) {
    const bool planted = draw.trial == Trial::exact && draw.index == draw.count - 1;
    return sign * (planted ? 0.5F : draw.between(1, 2));
  };
}

Operator operator_named(const std::string& name) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  if (name == "min") return {Reduction::min, "Min", infinity, away_from_zero(1)};
  if (name == "max") return {Reduction::max, "Max", -infinity, away_from_zero(-1)};
  return {Reduction::sum, "Sum", 0, summands};
}

Bounded reduced(Reduction kind, std::span<const float> values) {
  if (kind == Reduction::min) return {std::ranges::min(values)};
  if (kind == Reduction::max) return {std::ranges::max(values)};
  return bounded_sum(values);
}

}  // namespace

void reduction(Lab& lab) {
  const Index n = lab.integer("n");
  const Operator op = operator_named(lab.choice("op"));
  const auto in = lab.input("in", n, op.input);
  const auto total =
      lab.output<float>("total", 1, [=] { return std::vector{reduced(op.kind, in.host())}; });
  lab.add_exact_trial();
  lab.work({.bytes = in.bytes(), .light_flops = n});

  const auto shared_tree = [=](Variant& v, const std::string& kernel) {
    const Index block = v.integer("block");
    launch_passes(v, v.kernel(kernel, op.type), block, in, total, shared<float>(block));
  };

  lab.variant("atomic", [=](Variant& v) {
    const Index block = v.integer("block");
    v.fill(total, op.identity);
    v.launch(v.kernel("reduce_atomic", op.type), ceil_div(n, block), block, in, total, n);
  });

  lab.variant("interleaved", [=](Variant& v) { shared_tree(v, "reduce_interleaved"); });

  lab.variant("strided", [=](Variant& v) { shared_tree(v, "reduce_strided"); });

  lab.variant("sequential", [=](Variant& v) {
    v.require(std::has_single_bit<std::uint64_t>(v.integer("block")),
              "halving needs a --block that is a power of two");
    shared_tree(v, "reduce_sequential");
  });

  lab.variant("shuffle", [=](Variant& v) {
    launch_passes(v, v.kernel("reduce_shuffle", op.type), v.block_of_whole_warps(), in, total);
  });

  lab.variant("grid-stride", [=](Variant& v) {
    const Index block = v.block_of_whole_warps();
    const Kernel kernel = v.kernel("reduce_grid_stride", op.type);
    const Index grid = std::min(ceil_div(n, block), v.resident_blocks(kernel, block));
    const auto partials = v.scratch<float>("partials", grid);
    v.launch(kernel, grid, block, in, partials, n);
    v.launch(kernel, 1, block, partials, total, grid);
  });

  lab.variant("tuned", [=](Variant& v) {
    const Index block = v.block_of_whole_warps();
    const Kernel kernel = v.kernel("reduce_tuned", op.type);
    const auto [per_round] = v.constants("4 * loads_in_flight");
    constexpr Index most_gatherers = 16384;
    // Beyond one wave, short-lived blocks even out the end, as long as each has a few rounds.
    const Index rounds = ceil_div(n, per_round * block);
    const Index gatherers = std::min(
        {rounds, std::max(v.resident_blocks(kernel, block) - 1, rounds / 4), most_gatherers});
    const auto tickets = v.input("tickets", std::vector<unsigned>(gatherers));
    Variant::expect(tickets, [](Index) { return 0U; });
    v.launch(kernel, gatherers + 1, block, in, total, tickets, n);
  });

  lab.variant("cub", [=](Variant& v) {
    const auto scratch = v.scratch<std::byte>("scratch", baselines::reduce_scratch(op.kind, n));
    v.call([=](Host& host) {
      baselines::reduce(op.kind, in.span(), total.span(), scratch.span(), host.stream());
    });
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    v.clear(total);
    attempt.launch(v, "reduce", attempt.grid_over(n), in, total, n);
  });
}

}  // namespace gpulab::labs
