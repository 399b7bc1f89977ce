#include <bit>

#include "lab_api/attempt.hpp"
#include "os/files.hpp"
#include "user_data/number_list.hpp"

namespace gpulab::labs {
namespace {

using Levels = std::vector<Buffer<float>>;

// In the exact trial the extremes stand at the ends, where a careless kernel misses them.
float one_to_two_either_way(const Draw& draw) {
  if (draw.trial == Trial::exact && draw.index == draw.count - 1) return -3;
  if (draw.trial == Trial::exact && draw.index == 0) return 0.5F;
  return draw.bits % 2 == 0 ? draw.between(1, 2) : draw.between(-2, -1);
}

Buffer<float> numbers(Lab& lab) {
  const auto typed = lab.text("values");
  const auto file = lab.text("input");
  if (!typed && !file) {
    lab.add_exact_trial();
    return lab.input("in", lab.integer("n"), one_to_two_either_way);
  }

  NumberList list =
      typed ? parse_number_list(*typed, "--values") : parse_number_list(read_file(*file), *file);
  for (const float x : list.values) {
    if (std::isinf(x * x)) lab.require(false, fmt::format("the square of {} overflows a float", x));
  }
  std::string account = fmt::format("numbers read: {}", list.values.size());
  if (!list.heading.empty()) account += fmt::format(", under the heading '{}'", list.heading);
  lab.review([=, caution = list.caution](Review& review) {
    review.note(account);
    if (!caution.empty()) review.note("warning: " + caution);
  });
  return lab.input("in", std::move(list.values));
}

Figure tree(const std::string& keeps, const Levels& levels, const Review& review) {
  constexpr Index most_shown = 64;
  Figure figure{FigureKind::tree, fmt::format("Each step keeps the {} of two", keeps)};
  for (const Buffer<float> level : levels) {
    const std::size_t step = figure.rows.size();
    figure.rows.push_back(row_of(step == 0 ? "squares" : fmt::format("step {}", step),
                                 review.read(level, most_shown)));
  }
  return figure;
}

}  // namespace

void map_reduce(Lab& lab) {
  const auto in = numbers(lab);
  const Index n = in.size();
  const auto square = [](float x) { return x * x; };
  const auto min = lab.output<float>(
      "smallest", 1, [=] { return std::vector{square(std::ranges::min(in.host(), {}, square))}; });
  const auto max = lab.output<float>(
      "largest", 1, [=] { return std::vector{square(std::ranges::max(in.host(), {}, square))}; });
  lab.work({.bytes = in.bytes(), .light_flops = 3 * n});
  lab.review([=](Review& review) {
    review.metric("min", review.read(min)[0], "");
    review.metric("max", review.read(max)[0], "");
  });

  const auto map = [=](Variant& v, Index block) {
    const auto squares = v.scratch<float>("squares", n);
    v.launch(v.kernel("square"), ceil_div(n, block), block, in, squares, n);
    return squares;
  };
  const auto grid_for = [=](Variant& v, const Kernel& kernel, Index block) {
    return std::min(ceil_div(n, block), v.resident_blocks(kernel, block));
  };

  lab.variant("levels", [=](Variant& v) {
    const Index block = v.integer("block");
    Levels mins{map(v, block)};
    Levels maxs = mins;
    for (Index count = n, left = 0; left != 1; count = left) {
      left = ceil_div(count, 2);
      mins.push_back(left == 1 ? min : v.scratch<float>("mins", left));
      maxs.push_back(left == 1 ? max : v.scratch<float>("maxs", left));
      v.launch(v.kernel("next_level"), ceil_div(left, block), block, mins.end()[-2], maxs.end()[-2],
               mins.back(), maxs.back(), count);
    }
    v.review([=, draws = v.flag("steps")](Review& review) {
      review.count("steps", std::bit_width<std::uint64_t>(n - 1));
      if (!draws) return;
      review.draw(tree("smaller", mins, review));
      review.draw(tree("larger", maxs, review));
    });
  });

  lab.variant("separate", [=](Variant& v) {
    const Index block = v.block_of_whole_warps();
    const auto squares = map(v, block);
    for (const auto& [op, result] : {std::pair{"Min", min}, {"Max", max}}) {
      const Kernel kernel = v.kernel("reduce_grid_stride", op);
      const auto partials = v.scratch<float>("partials", grid_for(v, kernel, block));
      v.launch(kernel, partials.size(), block, squares, partials, n);
      v.launch(kernel, 1, block, partials, result, partials.size());
    }
  });

  lab.variant("fused", [=](Variant& v) {
    const Index block = v.block_of_whole_warps();
    const Index grid = grid_for(v, v.kernel("square_min_max"), block);
    const auto mins = v.scratch<float>("mins", grid);
    const auto maxs = v.scratch<float>("maxs", grid);
    v.launch(v.kernel("square_min_max"), grid, block, in, mins, maxs, n);
    v.launch(v.kernel("reduce_grid_stride", "Min"), 1, block, mins, min, grid);
    v.launch(v.kernel("reduce_grid_stride", "Max"), 1, block, maxs, max, grid);
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    v.fill(min, std::numeric_limits<float>::infinity());
    v.clear(max);
    attempt.launch(v, "square_extremes", attempt.grid_over(n), in, min, max, n);
  });
}

}  // namespace gpulab::labs
