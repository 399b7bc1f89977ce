// Any vendor's OpenCL devices. Where there are none, these throw a MachineError that says why.
#pragma once

#include "device/device.hpp"

namespace gpulab::opencl {

inline constexpr std::string_view how_to_install =
    "install the OpenCL driver of your GPU's vendor, or for the CPU: sudo apt-get install "
    "ocl-icd-libopencl1 pocl-opencl-icd";

// Those of all platforms, with GPUs first.
std::vector<DeviceInfo> discover();

std::unique_ptr<Device> open_device(int ordinal);

}  // namespace gpulab::opencl
