#include "runner/result.hpp"

namespace gpulab {

std::optional<double> Result::microseconds() const {
  if (time) return time->median;
  return estimate ? std::optional(estimate->time_us) : std::nullopt;
}

void Result::fail(std::string why) {
  status = Status::fail;
  reason = std::move(why);
  time.reset();
  estimate.reset();
  bandwidth_gbs.reset();
  gflops.reset();
}

void Result::skip(SkipCause cause, std::string why) {
  fail(std::move(why));
  status = Status::skipped;
  skip_cause = cause;
}

Result blank_result(const Row& row) {
  const VariantSpec& variant = built_in_catalogue().lab(row.lab).variant(row.variant);
  return {.lab = row.lab,
          .variant = row.variant,
          .baseline = variant.baseline,
          .params = row.params,
          .tuning = variant.params};
}

}  // namespace gpulab
