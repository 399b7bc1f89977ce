#include "terminal/views/lab_columns.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "core/numbers.hpp"
#include "terminal/drawings/figures.hpp"
#include "terminal/views/words.hpp"

namespace gpulab {
namespace {

// In two lines, of about one length.
std::string heading_for(std::string_view name) {
  std::string heading = words_of_id(name);
  const std::size_t gap = std::min(heading.find(' ', heading.size() / 2), heading.rfind(' '));
  if (gap != std::string::npos) heading[gap] = '\n';
  return heading;
}

std::string metric_text(double value, bool is_exact) {
  if (is_exact || value == std::floor(value)) return exact_text(value);
  return std::abs(value) < 1 ? fmt::format("{:.3g}", value) : three_digits(value);
}

class LabColumns {
 public:
  explicit LabColumns(std::size_t rows) : rows_(rows) {}

  void set(const std::string& heading, std::size_t row, std::string text) {
    auto column = std::ranges::find(columns_, heading, &Column::heading);
    if (column == columns_.end()) {
      column = columns_.insert(column, {heading, Align::right, std::vector<std::string>(rows_)});
    }
    column->cells[row] = std::move(text);
  }

  const std::vector<Column>& columns() const { return columns_; }

 private:
  std::size_t rows_;
  std::vector<Column> columns_;
};

}  // namespace

std::vector<Column> lab_columns(std::span<const Result> results, const Terminal& terminal) {
  const bool any_spills = std::ranges::any_of(results, [](const Result& result) {
    return result.first_kernel() != nullptr && result.first_kernel()->spill_bytes > 0;
  });

  LabColumns table(results.size());
  for (std::size_t row = 0; row < results.size(); ++row) {
    const Result& result = results[row];
    if (any_spills && result.first_kernel() != nullptr) {
      const KernelReport& kernel = *result.first_kernel();
      table.set("registers", row, std::to_string(kernel.registers));
      table.set("spilled\nbytes", row,
                terminal.paint(kernel.spill_bytes > 0 ? Style::notice : Style::plain,
                               std::to_string(kernel.spill_bytes)));
    }
    for (const auto& [name, member] : all_counters) {
      if (result.counters() == nullptr || std::ranges::count(result.role.watched, name) == 0)
        continue;
      table.set(heading_for(name), row,
                format_count(static_cast<double>(result.counters()->*member)));
    }
    for (const Metric& metric : result.metrics()) {
      table.set(metric.has_unit() ? words_of_id(metric.name) + ",\n" + metric.unit
                                  : heading_for(metric.name),
                row, metric_text(metric.value, !metric.has_unit()));
    }
  }
  return table.columns();
}

}  // namespace gpulab
