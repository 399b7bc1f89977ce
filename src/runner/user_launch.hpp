// `gpulab launch`: one kernel of a user's file, with no host code.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runner/job.hpp"

namespace gpulab {

struct UserLaunch {
  std::string file;
  std::string kernel;  // May be empty if the file has only one.
  Dim3 grid, block;
  Index shared_bytes = 0;
  std::vector<std::string> arguments;  // Each an ArgumentSpec.
  std::map<Index, std::string> saves;  // Files, by argument.
};

// Compiles the file. Throws a UsageError unless the arguments fit its kernel.
Job job_of_launch(const UserLaunch& launch, const GpuSpec& gpu, std::uint64_t seed);

}  // namespace gpulab
