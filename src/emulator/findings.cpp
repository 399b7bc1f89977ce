#include "emulator/findings.hpp"

#include <algorithm>

namespace gpulab::emulator {

bool Findings::knows(const Cause& cause) const {
  return std::ranges::any_of(reports_, [&](const auto& report) {
    const Cause& known = report.first;
    return known.kind == cause.kind &&
           std::minmax(known.where, known.other) == std::minmax(cause.where, cause.other);
  });
}

void Findings::report(const Cause& cause, const std::function<std::string()>& message) {
  if (!knows(cause)) reports_.emplace_back(cause, message());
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
      const bool is_race =
          root.kind == FindingKind::shared_race || root.kind == FindingKind::global_race;
      return cause.kind == FindingKind::uninitialized_read && is_race &&
             (root.where == cause.where || root.other == cause.where);
    });
  };
  std::vector<Finding> findings;
  for (const auto& [cause, message] : reports_) {
    if (follows_from_another(cause)) continue;
    findings.push_back({cause.kind, cause.where.file, cause.where.line, message});
  }
  return findings;
}

}  // namespace gpulab::emulator
