#include "results/formats/csv.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

#include "core/text.hpp"

namespace gpulab {
namespace {

using Cells = std::vector<std::pair<std::string, std::string>>;  // Heading and text.

// Empty where the record is absent.
template <class Record, class Member>
std::string cell(const Record& record, Member member) {
  return record ? fmt::format("{}", std::invoke(member, *record)) : "";
}

std::string param_text(const Value* value) {
  if (value == nullptr) return "";
  if (const auto* text = std::get_if<std::string>(value)) return csv_text(*text);
  return std::visit([](const auto& number) { return fmt::format("{}", number); }, *value);
}

// The columns that depend on the labs.
struct OwnColumns {
  std::vector<std::string> params;
  std::vector<std::string> metrics;
  bool has_hardware_counters = false;
};

std::string heading_of(const Metric& metric) {
  return metric.has_unit() ? fmt::format("{} ({})", metric.name, metric.unit) : metric.name;
}

Cells cells_of(const Result& result, const OwnColumns& own, const DeviceInfo& usual) {
  const DeviceInfo& device = result.device ? *result.device : usual;
  Cells cells{{"lab", csv_text(result.lab)}, {"variant", csv_text(result.variant)}};
  for (const std::string& name : own.params) {
    cells.emplace_back(name, param_text(find(result.params, name)));
  }

  const KernelReport* const kernel = result.first_kernel();
  const Counted counted = result.counted.value_or(Counted{});
  const Counters& counters = counted.counters;
  const Cells figures{
      {"baseline", fmt::format("{}", result.role.is_baseline)},
      {"status", std::string(name_of(result.status()))},
      {"time_us", cell(result.time(), &Timing::median)},
      {"min_us", cell(result.time(), &Timing::min)},
      {"noise", cell(result.time(), &Timing::noise)},
      {"bandwidth_gbs", cell(result.bandwidth_gbs(), std::identity{})},
      {"gflops", cell(result.gflops(), std::identity{})},
      {"occupancy", cell(kernel, [](const auto& k) { return k.occupancy.theoretical; })},
      {"limiter", cell(kernel, [](const auto& k) { return name_of(k.occupancy.limiter); })},
      {"registers", cell(kernel, &KernelReport::registers)},
      {"shared_bytes", cell(kernel, &KernelReport::shared_bytes)},
      {"estimated_time_us",
       cell(result.passed() ? result.estimate() : nullptr, &Estimate::time_us)},
      {"full_size_params",
       cell(result.full_size,
            [](const FullSize& full) { return csv_text(to_string(full.params)); })},
      {"full_size_time_us",
       cell(result.full_size, [](const FullSize& full) { return full.estimate.time_us; })},
      {"sectors_per_request", cell(counters.sectors_per_request(), std::identity{})},
      {"bank_conflicts", cell(result.counters(), &Counters::bank_conflicts)},
      {"active_lanes", cell(counters.active_lanes(), std::identity{})},
      {"counters_params", csv_text(to_string(counted.params))},
      {"max_error", cell(result.evidence.check, &CheckSummary::max_error)},
      {"tolerance", cell(result.evidence.check, &CheckSummary::tolerance)},
      {"device_kind", std::string(name_of(device.kind))},
      {"device", csv_text(device.gpu.name)},
      {"reason", csv_text(result.reason())}};
  cells.insert(cells.end(), figures.begin(), figures.end());
  const HardwareCounters hardware = result.hardware_counters.value_or(HardwareCounters{});
  const Cells counted_by_gpu{
      {"achieved_occupancy", cell(hardware.achieved_occupancy, std::identity{})},
      {"dram_gbs", cell(hardware.dram_gbs, std::identity{})},
      {"l2_gbs", cell(hardware.l2_gbs, std::identity{})},
      {"l1_hit_rate", cell(hardware.l1_hit_rate, std::identity{})},
      {"l2_hit_rate", cell(hardware.l2_hit_rate, std::identity{})}};
  if (own.has_hardware_counters)
    cells.insert(cells.end(), counted_by_gpu.begin(), counted_by_gpu.end());
  for (const std::string& heading : own.metrics) {
    const auto metrics = result.metrics();
    const auto metric = std::ranges::find(metrics, heading, heading_of);
    cells.emplace_back(heading, metric == metrics.end() ? "" : fmt::format("{}", metric->value));
  }
  return cells;
}

template <int Part>
std::string line_of(const Cells& cells) {
  std::vector<std::string> texts(cells.size());
  std::ranges::transform(cells, texts.begin(), [](const auto& c) { return std::get<Part>(c); });
  return fmt::format("{}\r\n", fmt::join(texts, ","));
}

}  // namespace

std::string results_csv(const Document& document) {
  OwnColumns own;
  for (const Result& result : document.results) {
    own.has_hardware_counters |= result.hardware_counters.has_value();
    for (const Param& param : without(result.params, own.params)) own.params.push_back(param.name);
    for (const Metric& metric : result.metrics()) {
      if (std::ranges::count(own.metrics, heading_of(metric)) == 0)
        own.metrics.push_back(heading_of(metric));
    }
  }
  std::string text = line_of<0>(cells_of({}, own, document.device));
  for (const Result& result : document.results) {
    text += line_of<1>(cells_of(result, own, document.device));
  }
  return text;
}

std::string csv_text(std::string_view text) {
  std::string safe = (text.find_first_of("=+-@\t\r") == 0 ? "'" : "") + escape_controls(text);
  if (safe.find_first_of(",\"\r\n") == std::string::npos) return safe;
  return '"' + replace_all(safe, "\"", "\"\"") + '"';
}

}  // namespace gpulab
