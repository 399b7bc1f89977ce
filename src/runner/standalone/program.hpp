// A variant as one file with a main(), for `explain --program`.
#pragma once

#include "runner/job.hpp"

namespace gpulab {

// Its launches are those that the lab's driver makes on `gpu`. Throws a UsageError for a variant
// that has no CUDA kernel.
std::string standalone_program(const LabSpec& lab, const Row& row, const Drivers& drivers,
                               const Files& kernel_files, const GpuSpec& gpu);

}  // namespace gpulab
