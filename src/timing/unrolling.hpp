// ptxas unrolls a short counted loop four times more than nvcc has, which spares three branches in
// four, and lets four turns' loads start together.
#pragma once

#include "timing/machine_op.hpp"

namespace gpulab::timing {

// Adds the copies after the kernel's own instructions. Gives the planes that registers then take.
u32 unroll_loops(const emulator::Code& code, std::vector<MachineOp>& ops);

}  // namespace gpulab::timing
