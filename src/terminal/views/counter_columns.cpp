#include "terminal/views/counter_columns.hpp"

#include <fmt/core.h>

#include "core/numbers.hpp"

namespace gpulab {
namespace {

std::string one_decimal(std::optional<double> value) {
  return value ? fmt::format("{:.1f}", *value) : "";
}

}  // namespace

Column counter_column(std::string heading, const CounterRows& rows,
                      const std::function<std::string(const Counters&)>& cell) {
  Column column{std::move(heading), Align::right};
  for (const Counters* counters : rows)
    column.cells.push_back(counters != nullptr ? cell(*counters) : "");
  return column;
}

Column sectors_column(const CounterRows& rows) {
  return counter_column("sectors\n/request", rows,
                        [](const Counters& c) { return one_decimal(c.sectors_per_request()); });
}

Column conflicts_column(const CounterRows& rows, const Terminal& terminal) {
  return counter_column("bank\nconflicts", rows, [&](const Counters& c) {
    if (c.shared_requests() == 0) return std::string();
    return terminal.paint(c.bank_conflicts() > 0 ? Style::notice : Style::plain,
                          format_count(static_cast<double>(c.bank_conflicts())));
  });
}

Column active_lanes_column(const CounterRows& rows, const Terminal& terminal) {
  return counter_column("active\nlanes", rows, [&](const Counters& c) {
    return terminal.paint(c.active_lanes() < 0.75 * warp_size ? Style::notice : Style::plain,
                          one_decimal(c.active_lanes()));
  });
}

}  // namespace gpulab
