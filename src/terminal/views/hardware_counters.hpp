#pragma once

#include <span>

#include "results/result.hpp"
#include "terminal/layout/table.hpp"

namespace gpulab {

// What warps wait for, from NVIDIA's name for a stall.
std::string words_for_stall(const std::string& reason);

// Empty unless a row has the card's own counters. `labels` names the rows.
std::string render_hardware_counters(std::span<const Result> results, Column labels,
                                     const Terminal& terminal);

}  // namespace gpulab
