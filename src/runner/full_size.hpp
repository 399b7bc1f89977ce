// Estimates a job from a sample of its blocks. Its buffers are made only where those use them.
#pragma once

#include "runner/job.hpp"
#include "runner/run_options.hpp"

namespace gpulab {

// Adds the estimate to `result`, and each line's part of it if the options ask for lines. The
// device must have an analyser.
void estimate_full_size(const Job& job, const RunOptions& options, Device& device,
                        KernelLibrary& library, Result& result);

}  // namespace gpulab
