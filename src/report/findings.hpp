#pragma once

#include "report/terminal.hpp"
#include "runner/result.hpp"

namespace gpulab {

// Each finding, with the line of source that it names.
std::string render_findings(const Result& result, const Terminal& terminal);

}  // namespace gpulab
