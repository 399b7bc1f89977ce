#include "emulator/findings.hpp"

#include <algorithm>

namespace gpulab::emulator {

void Findings::report(const Cause& cause, const std::function<std::string()>& message) {
  const bool is_known = std::ranges::any_of(reports_, [&](const auto& report) {
    const Cause& known = report.first;
    return known.kind == cause.kind && known.array == cause.array &&
           (cause.is_race() || known.where == cause.where);
  });
  if (!is_known) reports_.emplace_back(cause, message());
}

std::vector<Finding> Findings::list() const {
  // Threads that miss a barrier race, and a read that races with the write it needs may precede it.
  const auto follows_from_another = [&](const Cause& cause) {
    return std::ranges::any_of(reports_, [&](const auto& report) {
      const Cause& root = report.first;
      if (cause.kind == FindingKind::shared_race) {
        const auto [first, last] = std::minmax(cause.where, cause.other);
        return root.kind == FindingKind::divergent_barrier && first <= root.where &&
               root.where <= last;
      }
      return cause.kind == FindingKind::uninitialized_read && root.is_race() &&
             root.array == cause.array;
    });
  };
  std::vector<Finding> findings;
  for (const auto& [cause, message] : reports_) {
    if (follows_from_another(cause)) continue;
    findings.push_back({cause.kind, cause.where.file, cause.where.line, message});
    findings.back().array = cause.array;
  }
  return findings;
}

}  // namespace gpulab::emulator
