#include <set>

#include "labs/multiply_add.hpp"
#include "labs/reduction_passes.hpp"

namespace gpulab::labs {
namespace {

constexpr Index repeats = 20;

void measure_rate(Variant& v, const std::string& number, const std::string& pair) {
  const Index n = v.integer("n");
  const Index steps = v.integer("work");
  const auto in = v.input("in", n, multiply_add::input);
  const auto out = v.output<float>("out", n, multiply_add::expected(in, steps));
  v.work({.flops = 2 * n * steps, .has_peak = false});
  v.launch(v.kernel("multiply_add", number, pair),
           ceil_div(n, v.constant("2 * pairs") * multiply_add::block), multiply_add::block, in, out,
           n, multiply_add::multiplier, multiply_add::multiplier, steps);
}

// The total of `terms`, which the review computes again and again.
Buffer<float> repeated_total(Variant& v, Buffer<float> terms) {
  const auto total =
      v.output<float>("total", 1, [=] { return std::vector{bounded_sum(terms.host())}; });
  v.review([=](Review& review) {
    std::set<double> sums;
    for (Index run = 0; run < repeats; ++run) {
      review.run_again();
      sums.insert(review.read(total)[0]);
    }
    const double exact = bounded_sum(terms.host()).value;
    const double ulp = std::ldexp(1, std::ilogb(exact) - 23);
    review.count("distinct_sums", std::ssize(sums));
    review.metric("worst_error", std::max(exact - *sums.begin(), *sums.rbegin() - exact) / ulp,
                  "ulps");
    review.note(fmt::format("the same terms were added up {} times", repeats));
  });
  return total;
}

}  // namespace

void precision(Lab& lab) {
  const Index n = lab.integer("n");
  const auto terms = lab.input("terms", n, summands);
  lab.add_exact_trial();

  lab.variant("fp64", [](Variant& v) { measure_rate(v, "double", "double2"); });
  lab.variant("fp32", [](Variant& v) { measure_rate(v, "float", "float2"); });
  lab.variant("fp16", [](Variant& v) { measure_rate(v, "__half", "__half2"); });

  lab.variant("atomic-sum", [=](Variant& v) {
    const auto total = repeated_total(v, terms);
    v.clear(total);
    v.launch(v.kernel("reduce_atomic", "Sum"), ceil_div(n, multiply_add::block),
             multiply_add::block, terms, total, n);
  });

  lab.variant("tree-sum", [=](Variant& v) {
    launch_passes(v, v.kernel("reduce_shuffle", "Sum"), multiply_add::block, terms,
                  repeated_total(v, terms));
  });
}

}  // namespace gpulab::labs
