// What the driver does for a program's kernels while they run.
#pragma once

#include "device/launch.hpp"
#include "emulator/platform.hpp"
#include "runtime/host_findings.hpp"

namespace gpulab::runtime {

class Runtime;

struct KernelLaunch {
  LaunchShape shape;
  PackedArguments arguments;
  bool is_cooperative = false;
};

class KernelPlatform final : public emulator::Platform {
 public:
  explicit KernelPlatform(Runtime& runtime) : runtime_(runtime) {}

  // What a launch has left to be dealt with.
  struct Aftermath {
    std::vector<KernelLaunch> children, tail_launches;
    std::optional<FindingKind> hosts_mistake;
    bool has_strayed = false;  // In a way that a GPU does not survive.
  };

  void begin(const KernelLaunch& launch, const Site& site);
  Aftermath end();

  emulator::DeviceFunction function_named(const std::string& name) override;
  const emulator::Texture* texture(emulator::u64 handle) const override;
  bool explains_stray(const emulator::StrayAccess& access) override;
  void progressed(double share) override;

 private:
  Address allocate(const emulator::Caller& caller, Index bytes);
  void release(const emulator::Caller& caller, Address start);
  Address prepare_child(const emulator::Caller& caller);
  cudaError_t launch_child(Address arguments, Address stream);
  std::string source_of(Address address) const;

  Runtime& runtime_;
  const KernelLaunch* launch_ = nullptr;
  Site site_;
  Aftermath aftermath_;
  std::map<Address, LaunchShape> prepared_;  // By the buffer for its arguments.
  std::map<Address, Index> heap_;
  Index heap_bytes_ = 0;
  cudaError_t last_error_ = cudaSuccess;
};

}  // namespace gpulab::runtime
