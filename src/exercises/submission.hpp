// A learner's file, and what its header line asks for.
#pragma once

#include "course/course.hpp"
#include "lab_api/attempt.hpp"
#include "os/sandbox.hpp"

namespace gpulab::exercises {

struct Submission {
  std::string file;
  std::string lab;
  Tiling tiling;
  std::optional<Params> only;      // The one problem to try, in place of all.
  std::optional<Sandbox> sandbox;  // For the compiler, and for a whole program.
  int part = 1;
};

// `overrides` may hold what a header does, and the parameters of one problem. Throws a UsageError
// that names the file.
Submission read_submission(const std::string& file, const Course& course, Settings overrides);

}  // namespace gpulab::exercises
