// The table that `run` prints.
#pragma once

#include <span>

#include "results/result.hpp"
#include "terminal/layout/table.hpp"

namespace gpulab {

// The rows of one problem, as text.
struct LadderTable {
  Params fixed;  // What all rows have in common.
  // The first column of `speed` names the rows. Occupancy is left out.
  std::vector<Column> speed, counters;
  std::vector<std::string> notes;
};

LadderTable tabulate(std::span<const Result> results, const DeviceInfo& device,
                     const Terminal& terminal);

// One table for each problem among `results`, with reasons, findings and notes under it.
std::string render_ladders(std::span<const Result> results, const DeviceInfo& device,
                           const Terminal& terminal);

std::string render_skipped_lab(const Result& first, const Terminal& terminal);

}  // namespace gpulab
