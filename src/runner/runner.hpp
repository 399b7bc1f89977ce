// Checks and measures variants on one device.
#pragma once

#include <optional>

#include "runner/experiment.hpp"
#include "runner/user_launch.hpp"

namespace gpulab {

class Runner {
 public:
  Runner(Device& device, KernelLibrary& library) : device_(device), library_(library) {}

  // Whatever goes wrong is told in the result. The problem's data are kept for the next row.
  Result run(const Row& row, const Driver& driver, const RunOptions& options);

  // A fault of the kernel is told in the result; what keeps it from running is thrown.
  Result launch(const UserLaunch& request, const RunOptions& options);

  // For when a file that the problem came from may have changed.
  void forget_problem() { problem_.reset(); }

  // After a fault on a real GPU, only a new process can use it again.
  bool device_is_lost() const { return device_is_lost_; }

 private:
  struct Problem {
    Problem(std::string id, Params params, const RunOptions& chosen)
        : lab_id(std::move(id)), options(chosen), lab(std::move(params)) {}

    std::string lab_id;
    RunOptions options;
    Lab lab;
    std::optional<Workspace> workspace;
    std::vector<Result> passed;
  };

  Problem& problem_for(const Row& row, const Driver& driver, const RunOptions& options);
  void run_variant(const Row& row, Problem& problem, Result& result);
  static void summarise(Problem& problem, Result& last);
  void record(const DeviceFault& fault, Result& result);

  Device& device_;
  KernelLibrary& library_;
  std::optional<Problem> problem_;
  bool device_is_lost_ = false;
};

}  // namespace gpulab
