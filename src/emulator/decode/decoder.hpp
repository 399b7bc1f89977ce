#pragma once

#include "emulator/code.hpp"
#include "emulator/decode/variables.hpp"

namespace gpulab::emulator {

// Decodes a kernel and all that it can call. An instruction that the emulator does not know is a
// MachineError, here and not in the middle of a launch.
Code decode(const ptx::Function& kernel, ModuleVariables& variables, DeviceLibrary* library);

}  // namespace gpulab::emulator
