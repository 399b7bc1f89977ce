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
  // A read that races with the write it needed may also have come before it.
  const auto follows_from_race = [&](const Cause& cause) {
    return cause.kind == FindingKind::uninitialized_read &&
           std::ranges::any_of(reports_, [&](const auto& report) {
             const Cause& race = report.first;
             return race.other.line != 0 &&
                    (race.where == cause.where || race.other == cause.where);
           });
  };
  std::vector<Finding> findings;
  for (const auto& [cause, message] : reports_) {
    if (follows_from_race(cause)) continue;
    findings.push_back({cause.kind, cause.where.file, cause.where.line, message});
  }
  return findings;
}

}  // namespace gpulab::emulator
