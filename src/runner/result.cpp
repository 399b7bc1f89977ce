#include "runner/result.hpp"

#include <algorithm>

namespace gpulab {

std::optional<double> Result::microseconds() const {
  if (time) return time->median;
  return estimate ? std::optional(estimate->time_us) : std::nullopt;
}

double Result::rate() const {
  return static_cast<double>(work.flops > 0 ? work.flops : work.bytes) / *microseconds() / 1e3;
}

std::optional<double> Result::metric(std::string_view name) const {
  const auto found = std::ranges::find(metrics, name, &Metric::name);
  return found == metrics.end() ? std::nullopt : std::optional(found->value);
}

void Result::fail(std::string why) {
  status = Status::fail;
  reason = std::move(why);
  time.reset();
  estimate.reset();
  bandwidth_gbs.reset();
  gflops.reset();
  metrics.clear();
  figures.clear();
}

void Result::skip(SkipCause cause, std::string why) {
  fail(std::move(why));
  status = Status::skipped;
  skip_cause = cause;
}

Document merged(std::span<const Document> documents) {
  Document whole = documents.front();
  for (const Document& next : documents.subspan(1)) {
    whole.command += "\n" + next.command;
    for (Result result : next.results) {
      if (!next.device_of(result).is_like(whole.device)) result.device = next.device_of(result);
      whole.results.push_back(std::move(result));
    }
  }
  return whole;
}

Result blank_result(const Row& row) {
  const VariantSpec& variant = variant_of(row);
  return {.lab = row.lab,
          .variant = row.variant,
          .baseline = variant.baseline,
          .params = row.params,
          .tuning = variant.params,
          .watched = built_in_catalogue().lab(row.lab).watch};
}

}  // namespace gpulab
