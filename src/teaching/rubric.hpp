#pragma once

#include "course/exercise_spec.hpp"
#include "results/result.hpp"

namespace gpulab::teaching {

// Gives a result its mark and that mark's parts, unless it was skipped.
void give_mark(Result& result, const ExerciseSpec& exercise);

// One result from the marked parts, by their numbers: that of the first to fail, with the mark of
// all.
Result of_all_parts(const std::map<int, Result>& parts, const ExerciseSpec& exercise);

}  // namespace gpulab::teaching
