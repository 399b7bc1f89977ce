// The table that `run` prints.
#pragma once

#include <span>

#include "report/table.hpp"
#include "runner/result.hpp"

namespace gpulab {

// The rows of one problem, as text.
struct LadderTable {
  Params fixed;  // What all rows have in common.
  // The first column of `speed` names the rows.
  std::vector<Column> speed, counters;
  std::vector<std::string> notes;
};

LadderTable tabulate(std::span<const Result> results, const DeviceInfo& device,
                     const Terminal& terminal);

// One table for each problem among `results`, with reasons, findings and notes under it.
std::string render_ladders(std::span<const Result> results, const DeviceInfo& device,
                           const Terminal& terminal);

std::string render_skipped_lab(const Result& first, const Terminal& terminal);

// "NVIDIA H100 (sm_90, 132 SMs, 3352 GB/s)".
std::string describe(const GpuSpec& gpu);
std::string describe(const DeviceInfo& device);

}  // namespace gpulab
