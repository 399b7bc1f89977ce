#include "emulator/findings.hpp"

#include <algorithm>

namespace gpulab::emulator {

void Findings::report(const Cause& cause, const std::function<std::string()>& message) {
  const auto same = std::ranges::find_if(reports_, [&](const auto& report) {
    const Cause& known = report.first;
    return known.kind == cause.kind && known.array == cause.array &&
           known.severity <= cause.severity && (cause.is_race() || known.where == cause.where);
  });
  if (same == reports_.end()) {
    reports_.emplace_back(cause, message());
  } else {
    same->first.overrun = std::max(same->first.overrun, cause.overrun);
  }
}

bool Findings::has_error() const {
  return std::ranges::any_of(
      reports_, [](const auto& report) { return report.first.severity == Severity::error; });
}

void Findings::add_removed_overruns(const Findings& rehearsed) {
  for (const auto& [cause, message] : rehearsed.reports_) {
    if (cause.kind != FindingKind::out_of_bounds || cause.array.empty()) continue;
    reports_.emplace_back(
        cause, message + ". The optimiser happens to remove this access, but it need not");
  }
}

void Findings::add_unless_known(const Findings& other, Clue clue) {
  const auto has_clue = [=](const auto& report) { return report.first.clue == clue; };
  if (std::ranges::none_of(reports_, has_clue))
    std::ranges::copy_if(other.reports_, std::back_inserter(reports_), has_clue);
}

std::vector<Finding> Findings::list() const {
  // Threads that miss a barrier race, and a read that races with the write it needs may precede it.
  const auto follows_from_another = [&](const Cause& cause) {
    return std::ranges::any_of(reports_, [&](const auto& report) {
      const Cause& root = report.first;
      if (root.severity == Severity::warning) return false;
      if (cause.severity == Severity::warning && cause.kind == root.kind &&
          cause.array == root.array)
        return true;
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
    findings.push_back({cause.kind, cause.where.file, cause.where.line, message, false,
                        cause.severity, cause.array, cause.clue, cause.overrun});
  }
  std::ranges::stable_sort(findings, {}, &Finding::severity);
  return findings;
}

}  // namespace gpulab::emulator
