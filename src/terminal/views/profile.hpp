// What `profile` prints.
#pragma once

#include "results/result.hpp"
#include "terminal/layout/table.hpp"

namespace gpulab {

// For each file, its counters and then its lines.
std::vector<std::vector<Column>> profile_tables(const Result& result, const Terminal& terminal);

// The source with counters beside each line, and a picture of the worst access.
std::string render_profile(const Result& result, const Terminal& terminal);

// One warp, instruction by instruction.
std::string render_trace(const Result& result, const TraceRequest& request,
                         const Terminal& terminal);

}  // namespace gpulab
