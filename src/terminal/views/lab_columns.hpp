// The columns of a ladder that only some labs have.
#pragma once

#include <span>

#include "results/result.hpp"
#include "terminal/layout/table.hpp"

namespace gpulab {

// Registers and spills if any kernel spills, the counters that the lesson watches, and metrics.
std::vector<Column> lab_columns(std::span<const Result> results, const Terminal& terminal);

}  // namespace gpulab
