// A learner's file, and what its header line asks for.
#pragma once

#include "course/course.hpp"
#include "lab_api/attempt.hpp"

namespace gpulab::exercises {

struct Submission {
  std::string file;
  std::string lab;
  Tiling tiling;
  std::optional<Params> only;  // The one problem to try, in place of all.
};

// What a header line may set.
inline const std::vector<std::string> header_keys{"lab", "block", "tile", "grid", "shared"};

// The settings on the line "// gpulab: lab=matmul block=16x16", or none if there is no such line.
Settings read_header(std::string_view source, const std::string& file);

// `overrides` may hold what a header does, and the parameters of one problem. Throws a UsageError
// that names the file.
Submission read_submission(const std::string& file, const Course& course, Settings overrides);

}  // namespace gpulab::exercises
