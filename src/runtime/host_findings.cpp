#include "runtime/host_findings.hpp"

#include <fmt/format.h>

namespace gpulab::runtime {
namespace {

constexpr std::string_view how_to_check =
    ". The program does not check for this error: check what each call returns, and call "
    "cudaGetLastError() after each launch";

}  // namespace

std::string line_name(const Site& there, const Site& here) {
  if (there.line == 0) return "an unknown line";
  return there.file == here.file ? fmt::format("line {}", there.line)
                                 : fmt::format("{}:{}", there.file, there.line);
}

void HostFindings::report(FindingKind kind, const Site& site, std::string message,
                          Severity severity) {
  if (!known_.emplace(kind, site).second) return;
  list_.push_back({.kind = kind,
                   .file = site.file,
                   .line = site.line,
                   .message = std::move(message),
                   .severity = severity});
}

void HostFindings::call_failed(const Site& site, std::string_view call, std::string_view error,
                               std::string_view why) {
  report(FindingKind::failed_call, site,
         fmt::format("{} failed with {}{}{}{}", call, error, why.empty() ? "" : ": ", why,
                     how_to_check));
}

void HostFindings::errors_were_fetched() {
  for (; fetched_ < list_.size(); ++fetched_) {
    Finding& finding = list_[fetched_];
    if (finding.kind != FindingKind::failed_call) continue;
    finding.severity = Severity::warning;
    finding.message.resize(finding.message.size() - how_to_check.size());
  }
}

}  // namespace gpulab::runtime
