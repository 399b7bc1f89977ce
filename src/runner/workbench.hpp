// A course on a device, with everything that stays warm between rows, and an emulator of the same
// GPU.
#pragma once

#include "course/course.hpp"
#include "runner/executor.hpp"
#include "runner/user_launch.hpp"

namespace gpulab {

class Workbench {
 public:
  Workbench(Course course, Drivers drivers, std::unique_ptr<Device> device);

  const Course& course() const { return course_; }
  Device& device() const { return *device_; }
  KernelLibrary& library() { return library_; }
  bool device_is_lost() const { return executor_.device_is_lost(); }

  Job job_for(const Row& row) const;

  // Skips what the device cannot run, and sets the emulator's counters beside a measured time.
  // `describe`, if given, stands in for the driver's own description of the variant.
  Result run(const Row& row, const RunOptions& options, const Describer& describe = {});

  // Throws if the file or the arguments are at fault.
  Result launch(const UserLaunch& request, const RunOptions& options);

  // For when a file that the problem came from may have changed.
  void forget_problem() {
    executor_.forget_problem();
    twin_executor_.forget_problem();
  }

 private:
  Result run_on(Device& device, Executor& executor, const Row& row, const RunOptions& options,
                const Describer& describe) const;
  Result run_on_twin(const Row& row, RunOptions options, const Describer& describe);

  Course course_;
  Drivers drivers_;
  std::unique_ptr<Device> device_, twin_;
  KernelLibrary library_;
  Executor executor_, twin_executor_;
};

}  // namespace gpulab
