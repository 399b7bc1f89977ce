// What `check` and `grade` have in common.
#pragma once

#include "cli/running.hpp"

namespace gpulab::cli {

// On the emulator, with the command that repeats a failure.
Result mark(const exercises::Submission& submission, const Arguments& arguments,
            const Course& course, Worker& emulator, const std::function<void()>& while_waiting);

// For a result that has failed with a diagnosis.
void add_repeat_command(Result& result, const Arguments& arguments, const Course& course);

}  // namespace gpulab::cli
