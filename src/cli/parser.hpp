#pragma once

#include "cli/command.hpp"

namespace gpulab::cli {

// Runs the command that `words` name, or prints help. Bad usage is a UsageError.
Ending dispatch(std::vector<std::string> words, Context& context);

}  // namespace gpulab::cli
