// The GPUs of this machine.
#pragma once

#include <vector>

#include "device/device.hpp"

namespace gpulab::cuda {

// At least one, or a MachineError that says why there is none and what would help.
std::vector<DeviceInfo> discover();

}  // namespace gpulab::cuda
