#pragma once

#include "results/result.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {

// Each finding, with the line of source that it names.
std::string render_findings(const Result& result, const Terminal& terminal);

// What each kind means.
std::string render_finding_kinds(const Terminal& terminal);

}  // namespace gpulab
