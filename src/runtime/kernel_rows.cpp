#include "runtime/kernel_rows.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace gpulab::runtime {

Result& KernelRows::row_for(const KernelReport& kernel) {
  Result blank{.lab = "exec",
               .variant = short_name(kernel.name),
               .params = {{"grid", to_string(kernel.grid)}, {"block", to_string(kernel.block)}}};
  Row*& row = rows_[blank.variant + " " + to_string(blank.params)];
  if (row == nullptr) {
    blank.role.tuning = {"grid", "block"};
    blank.work.is_comparable = false;
    blank.code.kernels = {kernel};
    row = in_order_.emplace_back(std::make_unique<Row>(Row{blank})).get();
  }
  row->result.code.launches = row->result.code.launches.value_or(0) + 1;
  return row->result;
}

void KernelRows::add_analysis(Result& row, const Analysis& analysis, Index bytes_used,
                              bool keeps_lines) {
  Row& entry = entry_of(row);
  entry.estimate = {entry.estimate.time_us + analysis.estimate.time_us, analysis.estimate.limiter};
  row.work.bytes += bytes_used;
  (row.counted ? *row.counted : row.counted.emplace(Counted{.params = row.params})).counters +=
      analysis.counters;
  if (!keeps_lines) return;
  for (const LineCounters& line : analysis.profile.lines)
    entry.lines[{line.file, line.line}] += line.counters;
  for (const LineTime& line : analysis.profile.times)
    entry.line_times[{line.file, line.line}].add(line.microseconds);
  if (!row.profile.worst_access) row.profile.worst_access = analysis.profile.worst_access;
}

void KernelRows::add_time(Result& row, double microseconds) {
  entry_of(row).times.push_back(microseconds);
}

std::vector<Result> KernelRows::finish() {
  std::vector<Result> results;
  for (const auto& row : in_order_) {
    Result& result = results.emplace_back(row->result);
    const Index launches = result.code.launches.value_or(1);
    result.work.bytes /= launches;
    for (const auto& [where, counters] : row->lines)
      result.profile.lines.push_back({where.file, where.line, counters});
    for (const auto& [where, microseconds] : row->line_times)
      result.profile.times.push_back({where.file, where.line, microseconds});
    if (!result.passed()) continue;
    const auto error =
        std::ranges::find(result.evidence.findings, Severity::error, &Finding::severity);
    if (error != result.evidence.findings.end()) {
      result.end_as(Failed{FailCause::finding, std::string(name_of(error->kind))});
    } else if (!row->times.empty()) {
      result.end_as(Passed{summarise(row->times)});
    } else if (result.counted) {
      result.end_as(Passed{
          Estimate{row->estimate.time_us / static_cast<double>(launches), row->estimate.limiter}});
    }
  }
  return results;
}

std::string short_name(const std::string& kernel) {
  constexpr std::size_t longest = 40;
  if (kernel.size() <= longest) return kernel;
  const std::string plain = kernel.substr(0, kernel.find('<'));
  return plain.substr(plain.rfind(':') + 1) + (plain == kernel ? "" : "<...>");
}

}  // namespace gpulab::runtime
