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

// For gather.cuh. Beyond one wave, short-lived blocks even out the end, as long as each has a few
// rounds of loads.
Index gathering_grid(Variant& v, const Kernel& kernel, Index block, Index n) {
  constexpr Index most_blocks = 16384;
  const Index rounds = ceil_div(n, v.constant("4 * loads_in_flight") * block);
  return std::min({rounds, std::max(v.resident_blocks(kernel, block), rounds / 4), most_blocks});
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

  lab.variant("vectorised", [=](Variant& v) {
    const Index block = v.block_of_whole_warps();
    const Kernel kernel = v.kernel("reduce_vectorised", op.type);
    const Index grid = gathering_grid(v, kernel, block, n);
    const auto partials = v.scratch<float>("partials", grid);
    v.launch(kernel, grid, block, in, partials, n);
    v.launch(kernel, 1, block, partials, total, grid);
  });

  lab.variant("tuned", [=](Variant& v) {
    const Index block = v.block_of_whole_warps();
    const Kernel kernel = v.kernel("reduce_tuned", op.type);
    // Two rounds of loads in one large block take less time than a second launch.
    const Index threads = round_up(ceil_div(n, v.constant("4 * loads_in_flight")), warp_size);
    if (constexpr Index largest_block = 1024; threads <= 2 * largest_block) {
      const Index alone = std::clamp(threads, block, largest_block);
      v.chose("a single block, of {} threads", alone);
      return v.launch(kernel, 1, alone, in, total, n);
    }
    v.fill(total, op.identity);
    v.launch(kernel, gathering_grid(v, kernel, block, n), block, in, total, n);
    v.overlap();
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
