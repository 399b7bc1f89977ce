#pragma once

#include "exercises/problems.hpp"
#include "runner/result.hpp"
#include "runner/workspace.hpp"

namespace gpulab::exercises {

// How a learner's kernels did on one problem.
struct Outcome {
  Problem problem;
  Result result;
  Judgement judgement;
  bool was_right_once = false;  // And wrong when it was launched again.

  bool failed() const { return result.status == Status::fail; }
};

}  // namespace gpulab::exercises
