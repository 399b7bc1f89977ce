#pragma once

#include <string>
#include <vector>

#include "cli/ending.hpp"

namespace gpulab::cli {

// `words` are the command line without the program's name.
Ending main(const std::vector<std::string>& words);

}  // namespace gpulab::cli
