#pragma once

#include <memory>

#include "device/device.hpp"

namespace gpulab {

std::unique_ptr<Device> open_emulator(const GpuSpec& model);

}  // namespace gpulab
