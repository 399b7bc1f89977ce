// Adds what a real card counts itself to a row that has passed.
#pragma once

#include "lab_api/lab.hpp"
#include "runner/run_options.hpp"

namespace gpulab {

// If the machine forbids it, the row gets a note instead.
void profile_on_card(Profiler& profiler, const Variant& variant, const Commands& commands,
                     const Commands& restore, const RunOptions& options, Result& result);

}  // namespace gpulab
