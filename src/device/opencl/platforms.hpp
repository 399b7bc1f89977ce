#pragma once

#include "core/error.hpp"
#include "device/device.hpp"
#include "device/opencl/bindings.hpp"

namespace gpulab::opencl {

// In the order of discover().
std::vector<cl::Device> all_devices();

DeviceInfo info_of(const cl::Device& device);

// Runs `calls`, with OpenCL's exceptions turned into ours.
auto checked(auto calls) {
  try {
    return calls();
  } catch (const cl::BuildError& error) {
    throw MachineError("OpenCL cannot compile the kernel\n{}", error.getBuildLog().at(0).second);
  } catch (const cl::Error& error) {
    throw MachineError("OpenCL failed with error {}", error.err());
  }
}

}  // namespace gpulab::opencl
