#pragma once

#include "course/exercise_spec.hpp"

namespace gpulab::exercises {

// The first way in which `printed` differs from the lines that were asked for, if it does. Empty
// lines and the amount of white space do not count.
std::optional<std::string> difference_of(std::string_view printed,
                                         const std::vector<std::string>& wanted,
                                         const ProgramTask& task);

}  // namespace gpulab::exercises
