#include "lab_api/attempt.hpp"
#include "labs/churn.hpp"

namespace gpulab::labs {

void divergence(Lab& lab) {
  const Index n = lab.integer("n");
  const Index paths = lab.integer("paths");
  const Index steps = lab.integer("work");
  const auto in = lab.input("in", n, any_word);
  const auto out = lab.output<unsigned>(
      "out", n, [=, churn = Churn(steps)](Index i) { return churn(in[i], 2 * (i % paths) + 1); });

  const auto launch = [=](Variant& v, const std::string& kernel, Index threads) {
    const Index block = v.block_of_whole_warps();
    v.launch(v.kernel(kernel, paths), ceil_div(threads, block), block, in, out, n,
             Churn::multiplier, steps);
  };

  lab.variant("by-lane", [=](Variant& v) { launch(v, "split_by_lane", n); });
  lab.variant("by-warp",
              [=](Variant& v) { launch(v, "split_by_warp", round_up(n, paths * warp_size)); });
  lab.variant("branchless", [=](Variant& v) { launch(v, "branchless", n); });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    attempt.launch(v, "follow_paths", attempt.grid_over(n), in, out, n, Churn::multiplier, steps);
  });
}

}  // namespace gpulab::labs
