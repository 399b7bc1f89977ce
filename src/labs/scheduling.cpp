#include <numeric>
#include <set>

#include "lab_api/lab.hpp"
#include "lab_api/references/list_check.hpp"
#include "labs/churn.hpp"

namespace gpulab::labs {
namespace {

constexpr Index fields = 3;  // Of a Place: block, warp and lane.

using Words = std::vector<unsigned>;
using BlocksBySm = std::map<unsigned, Words>;

Figure threads_in_warps(const Words& places, Dim3 block) {
  Figure figure{FigureKind::table,
                "Some threads of block 0",
                {{"threadIdx.x"}, {"threadIdx.y"}, {"threadIdx.z"}, {"warp"}, {"lane"}}};
  for (const Index t : std::set<Index>{0, 1, 2, 30, 31, 32, 33, 63, 64, block.x - 1, block.x,
                                       block.x * block.y, block.count() - 1}) {
    if (t >= block.count()) continue;
    const Dim3 at = block.at(t);
    const std::array<Index, 5> column{at.x, at.y, at.z, places[fields * t + 1],
                                      places[fields * t + 2]};
    for (std::size_t k = 0; k < column.size(); ++k) figure.rows[k].values.emplace_back(column[k]);
  }
  if (block.z == 1)
    figure.rows.erase(figure.rows.begin() + (block.y == 1 ? 1 : 2), figure.rows.begin() + 3);
  return figure;
}

Figure blocks_on_sms(const BlocksBySm& by_sm) {
  constexpr std::size_t most_sms = 8;
  constexpr std::size_t most_blocks = 16;
  Figure figure{FigureKind::table, "The blocks of the first SMs, in the order that they started"};
  for (const auto& [sm, blocks] : by_sm) {
    if (figure.rows.size() == most_sms) break;
    figure.rows.push_back(row_of(fmt::format("SM {}", sm),
                                 std::span(blocks).first(std::min(blocks.size(), most_blocks))));
  }
  return figure;
}

Figure load_of_sms(const BlocksBySm& by_sm, Index sm_count) {
  FigureRow counts = row_of("SM", Words(std::max<Index>(sm_count, by_sm.rbegin()->first + 1)));
  for (const auto& [sm, blocks] : by_sm) counts.values[sm] = blocks.size();
  return {
      FigureKind::bars, "With one block more than a wave: how many blocks each SM ran", {counts}};
}

enum class Drawing { none, places, tail };

void record(Variant& v, Index grid, Drawing drawing) {
  const Dim3 block = v.shape("block");
  const Index threads = block.count();
  const Churn churn(v.integer("work"));
  const auto places = v.output<unsigned>("places", grid * threads * fields, [=](Index i) {
    const Index t = i / fields % threads;
    return std::array{i / fields / threads, t / warp_size, t % warp_size}[i % fields];
  });
  const auto results =
      v.output<unsigned>("results", grid * threads, [=](Index i) { return churn(i, 1); });
  const auto every_block = [=] {
    Words blocks(grid);
    std::iota(blocks.begin(), blocks.end(), 0);
    return blocks;
  };
  const auto order = v.output<unsigned>("order", grid, list_of<unsigned>(every_block, Order::any));
  const auto sms = v.scratch<unsigned>("sms", grid);
  const auto started = v.scratch<unsigned>("started", 1);

  const Kernel kernel = v.kernel("record");
  v.clear(started);
  v.launch(kernel, grid, block, places, sms, order, started, results, Churn::multiplier,
           v.integer("work"));

  v.review([=, wave = v.resident_blocks(kernel, block), gpu = v.gpu()](Review& review) {
    review.count("blocks", grid);
    review.count("waves", ceil_div(grid, wave));
    review.count("in_last_wave", (grid - 1) % wave + 1);

    const Words sm_of = review.read(sms);
    BlocksBySm by_sm;
    for (const unsigned b : review.read(order)) by_sm[sm_of[b]].push_back(b);
    if (drawing == Drawing::tail) review.draw(load_of_sms(by_sm, gpu.sm_count));
    if (drawing != Drawing::places) return;
    review.draw(threads_in_warps(review.read(places, fields * threads), block));
    review.draw(blocks_on_sms(by_sm));
  });
}

Index one_wave(Variant& v) { return v.resident_blocks(v.kernel("record"), v.shape("block")); }

}  // namespace

void scheduling(Lab& lab) {
  lab.variant("one-wave", [](Variant& v) { record(v, one_wave(v), Drawing::none); });
  lab.variant("one-more", [](Variant& v) { record(v, one_wave(v) + 1, Drawing::tail); });
  lab.variant("any-grid", [](Variant& v) { record(v, v.integer("grid"), Drawing::places); });
}

}  // namespace gpulab::labs
