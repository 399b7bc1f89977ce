// The worker's side. Kernels run in a process of their own because a fault poisons CUDA for the
// whole process, and a hung kernel cannot be cancelled.
#pragma once

#include <functional>
#include <memory>

#include "worker/protocol.hpp"

namespace gpulab {

struct DeviceAccess {
  std::function<std::vector<DeviceInfo>(DeviceKind)> discover;
  std::function<std::unique_ptr<Device>(const DeviceChoice&)> open;
};

// Answers requests until the front end hangs up.
[[noreturn]] void serve(const DeviceAccess& access);

}  // namespace gpulab
