// What Tab offers, in gpulab's shell and in the system's.
#pragma once

#include "cli/shell/line_reader.hpp"
#include "course/course.hpp"

namespace gpulab::cli {

// The hidden command through which bash, zsh and fish ask.
inline constexpr std::string_view completion_command = "--complete";

// What could stand in place of the last of `words`, which begin with the command. `current` is the
// lab that is meant if they name none, and may be null.
Words candidates(const Words& words, const Course& course, const LabSpec* current);

// Those that begin with `start`, in order.
Words matching(Words offered, const std::string& start);

}  // namespace gpulab::cli
