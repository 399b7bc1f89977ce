#pragma once

#include "exercises/problems.hpp"
#include "runner/experiment.hpp"

namespace gpulab::exercises {

// How a learner's kernels did on one problem.
struct TrialRun : Execution {
  Problem problem;

  bool failed() const { return result.status() == Status::fail; }
};

}  // namespace gpulab::exercises
