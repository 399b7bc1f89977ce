// Builds, runs and sums up a user's whole program, for `exec` and `profile`.
#pragma once

#include "cli/command.hpp"
#include "course/lab_spec.hpp"

namespace gpulab::cli {

Ending execute_program(const Arguments& arguments, Context& context);

// The same for the program of a lab that has no variants.
Ending execute_example(const LabSpec& lab, const Arguments& arguments, Context& context);

}  // namespace gpulab::cli
