#pragma once

#include <string>
#include <vector>

#include "core/error.hpp"

namespace gpulab::cli {

// `words` are the command line without the program's name.
ExitCode main(const std::vector<std::string>& words);

}  // namespace gpulab::cli
