// From a kernel's PTX to about what ptxas makes of it: it merges, predicates and widens.
#pragma once

#include "timing/machine_op.hpp"

namespace gpulab::timing {

// By Pc.
std::vector<MachineOp> lower(const emulator::Code& code, Spills spills, const GpuSpec& gpu,
                             const Timings& timings);

}  // namespace gpulab::timing
