// What an exercise asks beyond a right answer, judged from the emulator's counters.
#pragma once

#include "course/exercise_spec.hpp"
#include "results/result.hpp"

namespace gpulab::exercises {

// The program_measures, by name.
using Measures = std::map<std::string, double>;

// `result` has passed, with its counters by line. Without counters there are none.
std::vector<Goal> judge_goals(const ExerciseSpec& exercise, const Result& result,
                              const Measures& others);

// Towards a right answer or, once there is one, towards the first goal that it misses.
std::vector<std::string> hints_for(const ExerciseSpec& exercise, const Result& result);

}  // namespace gpulab::exercises
