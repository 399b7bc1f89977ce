// An optimiser may do anything with a variable that is never set or an index that is out of bounds,
// and often removes every trace of it. So a kernel in which that may have happened is first tried
// unoptimised, for a few blocks, whose writes are then undone.
#pragma once

#include "emulator/launch.hpp"

namespace gpulab::emulator {

// The arguments must be in place. Gives the effort that it took.
Index rehearse(const Code& unoptimised, const ptx::Background& background, const Geometry& geometry,
               GlobalMemory& memory, Findings& findings);

// For what even the unoptimised build has folded away.
void report_compilers_warnings(const Code& code, Findings& findings);

}  // namespace gpulab::emulator
