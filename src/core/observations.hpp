// What a device saw while it ran some kernels.
#pragma once

#include <string>
#include <vector>

#include "core/finding.hpp"

namespace gpulab {

struct Observations {
  std::vector<Finding> findings;
  std::string output;  // What the kernels printed.
};

}  // namespace gpulab
