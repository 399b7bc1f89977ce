#pragma once

#include "cli/command.hpp"
#include "cli/context.hpp"

namespace gpulab::cli {

// Runs every lab on the card, at its awkward sizes and at its defaults, and saves all the rows.
Ending self_test(const Arguments& arguments, Context& context);

}  // namespace gpulab::cli
