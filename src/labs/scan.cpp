#include <bit>
#include <numeric>

#include "baselines/cub.hpp"
#include "lab_api/attempt.hpp"
#include "labs/scan_passes.hpp"

namespace gpulab::labs {

void scan(Lab& lab) {
  const Index n = lab.integer("n");
  const auto in = lab.input("in", n, [](const Draw& d) -> unsigned { return 1 + d.bits % 15; });
  const auto out = lab.output<unsigned>("out", n, [=] {
    std::vector<unsigned> sums(n);
    std::exclusive_scan(in.host().begin(), in.host().end(), sums.begin(), 0U);
    return sums;
  });
  lab.work({.bytes = in.bytes() + out.bytes()});

  lab.variant("hillis-steele", [=](Variant& v) {
    const Index block = v.integer("block");
    launch_scan(v, {"scan_hillis_steele", block, 1, shared<unsigned>(block)}, in, out);
  });

  lab.variant("blelloch", [=](Variant& v) {
    const Index block = v.integer("block");
    v.require(std::has_single_bit<std::uint64_t>(block),
              "its tree needs a --block that is a power of two");
    launch_scan(v, {"scan_blelloch", block, 2, shared<unsigned>(2 * block)}, in, out);
  });

  lab.variant("shuffle", [=](Variant& v) {
    launch_scan(v, {"scan_shuffle", v.block_of_whole_warps()}, in, out);
  });

  lab.variant("tuned", [=](Variant& v) {
    const OnePass pass = plan_one_pass(v.gpu(), n);
    const Index rows = pass.tile / pass.warps / v.constant("row_size");
    pass.run(v, n, [&](Index grid, Buffer<unsigned> posts) {
      v.launch(v.kernel("scan_tuned", pass.warps, rows, pass.is_short), grid,
               pass.warps * warp_size, shared<unsigned>(pass.tile), in, out, posts, n);
    });
  });

  lab.variant("cub", [=](Variant& v) {
    const auto scratch = v.scratch<std::byte>("scratch", baselines::exclusive_sum_scratch(n));
    v.call([=](Host& host) {
      baselines::exclusive_sum(in.span(), out.span(), scratch.span(), host.stream());
    });
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    const auto totals = v.scratch<unsigned>("totals", attempt.grid_over(n).count());
    attempt.launch(v, "scan_tiles", totals.size(), in, out, totals, n);
    attempt.launch(v, "scan_totals", 1, totals, totals.size());
    attempt.launch(v, "add_offsets", totals.size(), totals, out, n);
  });
}

}  // namespace gpulab::labs
