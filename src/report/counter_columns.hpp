// The three counters that explain most of a kernel's speed, as columns of a table.
#pragma once

#include <functional>

#include "core/counters.hpp"
#include "report/table.hpp"

namespace gpulab {

using CounterRows = std::vector<std::optional<Counters>>;

Column counter_column(std::string heading, const CounterRows& rows,
                      const std::function<std::string(const Counters&)>& cell);

Column sectors_column(const CounterRows& rows);
Column conflicts_column(const CounterRows& rows, const Terminal& terminal);
Column active_lanes_column(const CounterRows& rows, const Terminal& terminal);

}  // namespace gpulab
