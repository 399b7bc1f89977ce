// A row for each submission of a class.
#pragma once

#include <span>

#include "report/terminal.hpp"
#include "runner/result.hpp"

namespace gpulab {

std::string render_grades(std::span<const Result> results, const Terminal& terminal);
std::string grades_csv(std::span<const Result> results);

}  // namespace gpulab
