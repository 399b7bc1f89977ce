#pragma once

#include "course/exercise_spec.hpp"
#include "results/result.hpp"

namespace gpulab::teaching {

// Gives a result its mark and that mark's parts, unless it was skipped.
void give_mark(Result& result, const ExerciseSpec& exercise);

}  // namespace gpulab::teaching
