// The three counters that explain most of a kernel's speed, as columns of a table.
#pragma once

#include <functional>

#include "results/counters.hpp"
#include "terminal/layout/table.hpp"

namespace gpulab {

// Null for a row that has none.
using CounterRows = std::vector<const Counters*>;

Column counter_column(std::string heading, const CounterRows& rows,
                      const std::function<std::string(const Counters&)>& cell);

Column sectors_column(const CounterRows& rows);
Column conflicts_column(const CounterRows& rows, const Terminal& terminal);
Column active_lanes_column(const CounterRows& rows, const Terminal& terminal);

}  // namespace gpulab
