#include "baselines/cub.hpp"
#include "lab_api/attempt.hpp"
#include "lab_api/references/list_check.hpp"
#include "labs/scan_passes.hpp"

namespace gpulab::labs {
namespace {

// Without a branch, which a CPU would guess wrongly half of the time.
std::vector<float> below(std::span<const float> values, float limit) {
  std::vector<float> kept(values.size());
  std::size_t count = 0;
  for (const float value : values) {
    kept[count] = value;
    count += value < limit ? 1 : 0;
  }
  kept.resize(count);
  return kept;
}

}  // namespace

void compaction(Lab& lab) {
  const Index n = lab.integer("n");
  const auto limit = static_cast<float>(lab.number("keep"));
  // A value that equals the limit tells < from <=. Odd sizes still try a last one that is kept.
  const auto in = lab.input("in", n, [=](const Draw& draw) {
    const bool is_at_limit = n % 2 == 0 && (draw.index == n / 2 || draw.index == n - 1);
    return is_at_limit ? limit : draw.between(0, 1);
  });
  const auto count = lab.output<unsigned>("count", 1, [=] {
    return std::vector{std::ranges::count_if(in.host(), [=](float x) { return x < limit; })};
  });
  lab.work({.bytes = std::llround(static_cast<double>(in.bytes()) * (1.0 + limit))});
  lab.review([=](Review& review) { review.count("kept", review.read(count)[0]); });

  const auto expected = [=] { return below(in.host(), limit); };
  const auto in_order = shared_reference(list_of<float>(expected, Order::kept));

  lab.variant("atomic", [=](Variant& v) {
    const Index block = v.integer("block");
    v.review([](Review& review) { review.note("its values are checked, but not their order"); });
    v.clear(count);
    v.launch(v.kernel("compact_atomic"), ceil_div(n, block), block, in, limit,
             v.output<float>("kept", n, list_of<float>(expected, Order::any)), count, n);
  });

  lab.variant("scan-scatter", [=](Variant& v) {
    const Index block = v.block_of_whole_warps();
    const auto marks = v.scratch<unsigned>("marks", n);
    const auto places = v.scratch<unsigned>("places", n);
    v.launch(v.kernel("mark"), ceil_div(n, block), block, in, limit, marks, n);
    launch_scan(v, {"scan_shuffle", block}, marks, places);
    v.launch(v.kernel("scatter"), ceil_div(n, block), block, in, limit, places,
             v.output<float>("kept", n, in_order), count, n);
  });

  lab.variant("tuned", [=](Variant& v) {
    const OnePass pass = plan_one_pass(v.gpu(), n);
    pass.run(v, n, [&](Index grid, Buffer<unsigned> posts) {
      v.launch(v.kernel("compact_tuned", pass.warps, pass.tile / pass.warps, pass.is_short), grid,
               pass.warps * warp_size, shared<float>(pass.tile), in, limit,
               v.output<float>("kept", n, in_order), count, posts, n);
    });
  });

  lab.variant("cub", [=](Variant& v) {
    const auto kept = v.output<float>("kept", n, in_order);
    const auto scratch = v.scratch<std::byte>("scratch", baselines::select_scratch(n));
    v.call([=](Host& host) {
      baselines::select(in.span(), limit, kept.span(), count.span(), scratch.span(), host.stream());
    });
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    const auto totals = v.scratch<unsigned>("totals", attempt.grid_over(n).count());
    v.clear(totals);
    attempt.launch(v, "count_kept", totals.size(), in, limit, totals, n);
    attempt.launch(v, "scan_totals", 1, totals, count, totals.size());
    attempt.launch(v, "scatter", totals.size(), in, limit, totals,
                   v.output<float>("kept", n, in_order), n);
  });
}

}  // namespace gpulab::labs
