// An exercise whose answer is a whole program.
#pragma once

#include "exercises/submission.hpp"
#include "runner/run_options.hpp"

namespace gpulab::exercises {

// Runs it on the emulator as `exec` does, once for each run of the task, and judges what it prints
// and what is found. Throws a CompileError if it does not compile.
Result mark_program(const Submission& submission, const LabSpec& lab, const GpuSpec& gpu,
                    const RunOptions& options);

}  // namespace gpulab::exercises
