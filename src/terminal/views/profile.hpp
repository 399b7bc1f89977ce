// What `profile` prints.
#pragma once

#include "results/result.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {

// The source with counters beside each line, and a picture of the worst access.
std::string render_profile(const Result& result, const Terminal& terminal);

// One warp, instruction by instruction.
std::string render_trace(const Result& result, const TraceRequest& request,
                         const Terminal& terminal);

}  // namespace gpulab
