#pragma once

#include <memory>

#include "device/device.hpp"

namespace gpulab::cuda {

// Guard zones would hide small overruns from compute-sanitizer, so a run under it does without.
enum class GuardZones { on, off };

// Throws a MachineError that says why the GPU cannot be used.
std::unique_ptr<Device> open_device(int ordinal, GuardZones guards);

}  // namespace gpulab::cuda
