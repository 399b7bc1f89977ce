// The one place where kernels are prepared, run, checked and measured.
#pragma once

#include "core/error.hpp"
#include "runner/experiment.hpp"
#include "runner/job.hpp"

namespace gpulab {

class Executor {
 public:
  Executor(Device& device, KernelLibrary& library) : device_(device), library_(library) {}

  // Whatever goes wrong is told in the result. The problem's data are kept for the next job.
  Execution run(const Job& job, const RunOptions& options);

  // The same, and on the emulator a row that has passed gets the estimate for `full`.
  Execution run_and_estimate(const Job& job, const Job& full, const RunOptions& options);

  // For a job that has proved too large to run, which gets only an estimate.
  void estimate_unchecked(const Job& full, const RunOptions& options, Result& result);

  // Adds what the lab draws from all the rows of the problem, once the last has run.
  void summarise(Result& row, bool is_last);

  // For when a file that the problem came from may have changed.
  void forget_problem() { problem_.reset(); }

  // After a fault on a real GPU, only a new process can use it again.
  bool device_is_lost() const { return device_is_lost_; }

 private:
  struct Problem {
    Problem(const Job& job, const RunOptions& chosen, Device& device);

    std::string lab_id;
    RunOptions options;
    Lab lab;
    std::vector<Trial> trials;
    std::unique_ptr<Workspace> workspace;
    bool has_passed = false;
    std::vector<Result> timed;
  };

  Problem& problem_for(const Job& job, const RunOptions& options);
  void run_variant(const Job& job, Problem& problem, Execution& execution);

  Device& device_;
  KernelLibrary& library_;
  std::unique_ptr<Problem> problem_;
  bool device_is_lost_ = false;
};

// What an error makes of the row that met it.
Outcome outcome_of(const Error& error);

}  // namespace gpulab
