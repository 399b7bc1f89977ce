// `gpulab launch`: one kernel of a user's file, with no host code.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "runner/experiment.hpp"

namespace gpulab {

struct UserLaunch {
  std::string file;
  std::string kernel;  // May be empty if the file has only one.
  Dim3 grid, block;
  Index shared_bytes = 0;
  std::vector<std::string> arguments;  // Each an ArgumentSpec.
  std::map<Index, std::string> saves;  // Files, by argument.
};

// Fills in `result` as it goes, so that it holds what there is if the device faults.
void run_user_launch(const UserLaunch& launch, Device& device, KernelLibrary& library,
                     const RunOptions& options, Result& result);

}  // namespace gpulab
