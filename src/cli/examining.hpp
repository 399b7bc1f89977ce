// What `check` and `grade` have in common.
#pragma once

#include "cli/running.hpp"

namespace gpulab::cli {

// On the emulator, with its goals if it passes, and the command that repeats a failure.
Result mark(const exercises::Submission& submission, const Arguments& arguments,
            const Catalogue& catalogue, Worker& emulator,
            const std::function<void()>& while_waiting);

}  // namespace gpulab::cli
