// A row for each submission of a class.
#pragma once

#include <span>

#include "results/result.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {

std::string render_grades(std::span<const Result> results, const Terminal& terminal);

}  // namespace gpulab
