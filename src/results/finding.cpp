#include "results/finding.hpp"

namespace gpulab {

void add_new_findings(std::vector<Finding>& all, const std::vector<Finding>& more) {
  const auto known = static_cast<std::ptrdiff_t>(all.size());
  for (const Finding& finding : more) {
    const auto is_same = [&](const Finding& other) {
      return other.kind == finding.kind && other.line == finding.line &&
             other.severity <= finding.severity;
    };
    if (std::none_of(all.begin(), all.begin() + known, is_same)) all.push_back(finding);
  }
  std::ranges::stable_sort(all, {}, &Finding::severity);
}

}  // namespace gpulab
