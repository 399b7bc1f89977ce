#pragma once

#include "results/sweeps.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {

// Bars for one parameter, and a heat map for two.
std::string render_sweeps(std::span<const Result> results, const Terminal& terminal);

}  // namespace gpulab
