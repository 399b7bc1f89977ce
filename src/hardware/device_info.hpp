// What a result says of the device that it came from.
#pragma once

#include "core/names.hpp"
#include "hardware/gpu_spec.hpp"

namespace gpulab {

enum class DeviceKind { cuda, emulator, opencl };

constexpr auto names_of(DeviceKind /*tag*/) {
  return std::to_array<std::string_view>({"cuda", "emulator", "opencl"});
}

struct DeviceInfo {
  DeviceKind kind{};
  GpuSpec gpu;  // The card, or the one that the emulator models.
  std::string driver;
  std::string toolkit;  // For OpenCL, the platform.
  bool is_gpu = true;   // An OpenCL device may be a CPU.

  bool measures_time() const { return kind != DeviceKind::emulator; }

  // "Tesla T4" or "emulated Tesla T4".
  std::string name() const { return (measures_time() ? "" : "emulated ") + gpu.name; }

  // Times from devices with the same identity can be compared.
  std::pair<DeviceKind, std::string> identity() const { return {kind, gpu.name}; }
};

}  // namespace gpulab
