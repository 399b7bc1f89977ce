// Builds, runs and sums up a user's whole program, for `exec` and `profile`.
#pragma once

#include "cli/command.hpp"

namespace gpulab::cli {

Ending execute_program(const Arguments& arguments, Context& context);

}  // namespace gpulab::cli
