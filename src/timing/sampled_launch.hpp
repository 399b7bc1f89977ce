// Runs only the sample of a launch that is too large to run in full. Nothing is checked.
#pragma once

#include <stop_token>

#include "timing/lazy_memory.hpp"
#include "timing/sample.hpp"

namespace gpulab::timing {

struct SampleRun {
  Index blocks = 0;
  std::string doubt;  // Why they may not stand for the grid; empty if they do.
};

// Where the blocks differ it adds to the sample, unless the launch is but one of many. Throws a
// MachineError if the budget does not suffice, or if it is asked to stop.
SampleRun run_sample(Sample& sample, emulator::Launch& launch, LazyMemory& memory,
                     const emulator::Budget& budget, const std::stop_token& stop,
                     bool is_one_of_many);

}  // namespace gpulab::timing
