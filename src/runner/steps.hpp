// What one run of a variant consists of. A driver records the steps; the runner replays them.
#pragma once

#include <variant>
#include <vector>

#include "device/device.hpp"
#include "runner/buffer.hpp"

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

using HostStep = std::function<void(Stream)>;

using Step = std::variant<LaunchStep, FillStep, ConstantStep, HostStep>;

void replay(const std::vector<Step>& steps, Device& device);

// A number, converted to the type of the kernel's parameter.
Argument number_argument(const ptx::Variable& parameter, Index value);
Argument number_argument(const ptx::Variable& parameter, double value);

}  // namespace gpulab
