// What one run of a variant consists of. A driver records the steps; the runner replays them.
#pragma once

#include <variant>
#include <vector>

#include "device/device.hpp"
#include "lab_api/buffer.hpp"

namespace gpulab {

// A buffer's address changes from trial to trial, so it is looked up at each launch.
using Argument = std::variant<const BufferSpec*, std::vector<std::byte>>;

struct LaunchStep {
  LaunchShape shape;
  std::vector<Argument> arguments;
};

struct FillStep {
  const BufferSpec* buffer;
  std::uint32_t word;
};

struct ConstantStep {
  Kernel kernel;
  std::string variable;
  const BufferSpec* from;
};

using Step = std::variant<LaunchStep, FillStep, ConstantStep, HostCode>;

// Throws a MachineError if the device cannot run host code.
void call_on(Device& device, const HostCode& code);

void replay(const std::vector<Step>& steps, Device& device);

// A number, converted to the type of the launch's next parameter. OpenCL's are long or float.
Argument number_argument(const LaunchStep& launch, Index value);
Argument number_argument(const LaunchStep& launch, double value);

}  // namespace gpulab
