// What the driver does for a program's kernels while they run.
#pragma once

#include "device/emulated/child_launches.hpp"
#include "runtime/host_findings.hpp"

namespace gpulab::runtime {

class Runtime;

class KernelPlatform final : public emulator::Platform {
 public:
  KernelPlatform(Runtime& runtime, const GpuSpec& gpu) : runtime_(runtime), children_(gpu) {}

  // What a launch has left to be dealt with.
  struct Aftermath {
    std::vector<KernelLaunch> children;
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
  std::string source_of(Address address) const;

  Runtime& runtime_;
  const KernelLaunch* launch_ = nullptr;
  Site site_;
  Aftermath aftermath_;
  ChildLaunches children_;
  std::map<Address, Index> heap_;
  Index heap_bytes_ = 0;
};

}  // namespace gpulab::runtime
