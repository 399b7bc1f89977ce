// Runs a kernel of a whole program on the emulator, with all that it launches in turn.
#pragma once

#include "runtime/runtime.hpp"

namespace gpulab::runtime {

// Throws CallFailed if a GPU would refuse it, and a MachineError if the emulator cannot run it.
void launch(Runtime& runtime, const Function& function, const KernelLaunch& launch, Stream& stream);

}  // namespace gpulab::runtime
