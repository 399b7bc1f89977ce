// The launches that a kernel makes. They are only written down, to be made once it has ended.
#pragma once

#include <driver_types.h>

#include <map>

#include "device/launch.hpp"
#include "emulator/platform.hpp"

namespace gpulab {

struct KernelLaunch {
  LaunchShape shape;
  PackedArguments arguments;
  bool is_cooperative = false;
  std::size_t generation = 0;  // One more than its parent's.
};

// What a function of the device's runtime is called, without the marks of its version.
std::string runtime_function_name(const std::string& symbol);

class ChildLaunches final : public emulator::DeviceLibrary {
 public:
  explicit ChildLaunches(const GpuSpec& gpu) : gpu_(gpu) {}

  void begin(const KernelLaunch& parent) { parent_ = &parent; }
  // In an order that CUDA allows: tail launches come last.
  std::vector<KernelLaunch> end();

  emulator::DeviceFunction function_named(const std::string& name) override;

 private:
  Address prepare(const emulator::Caller& caller);
  cudaError_t launch(const emulator::Caller& caller);

  const GpuSpec& gpu_;
  const KernelLaunch* parent_ = nullptr;
  std::map<Address, LaunchShape> prepared_;  // By the buffer for its arguments.
  std::vector<KernelLaunch> children_, tail_launches_;
  cudaError_t last_error_ = cudaSuccess;
};

}  // namespace gpulab
