// A learner's file, and what its header line asks for.
#pragma once

#include "runner/attempt.hpp"
#include "runner/plan.hpp"

namespace gpulab::exercises {

struct Submission {
  std::string file;
  std::string lab;
  Tiling tiling;
  std::optional<Params> only;  // The one problem to try, in place of all.
};

std::string_view starter_of(const std::string& lab);

// The settings on the line "// gpulab: lab=matmul block=16x16", or none if there is no such line.
Settings read_header(std::string_view source, const std::string& file);

// `overrides` may hold what a header does, and the parameters of one problem. Throws a UsageError
// that names the file.
Submission read_submission(const std::string& file, const Catalogue& catalogue, Settings overrides);

}  // namespace gpulab::exercises
