// A device with everything that stays warm between rows, and an emulator of the same GPU.
#pragma once

#include "runner/runner.hpp"

namespace gpulab {

class Workbench {
 public:
  explicit Workbench(std::unique_ptr<Device> device);

  const DeviceInfo& device() const { return device_->info(); }
  Runner& runner() { return runner_; }
  KernelLibrary& library() { return library_; }

  void forget_problem() {
    runner_.forget_problem();
    twin_runner_.forget_problem();
  }

  // As Runner::run, with the emulator's counters beside a measured time. A demonstration of a
  // mistake always goes to the emulator, since on a GPU it might do anything, or seem to work.
  Result run(const Row& row, const Driver& driver, const RunOptions& options);

 private:
  Result emulate(const Row& row, const Driver& driver, RunOptions options);

  std::unique_ptr<Device> device_;
  KernelLibrary library_;
  Runner runner_;
  std::unique_ptr<Device> twin_;
  Runner twin_runner_;
};

}  // namespace gpulab
