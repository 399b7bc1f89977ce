// From where a kernel goes wrong to why it probably does.
#pragma once

#include "course/exercise_spec.hpp"
#include "exercises/trial_run.hpp"

namespace gpulab::exercises {

// `runs` are in order of size, and at least one has failed.
Diagnosis diagnose(std::span<const TrialRun> runs, const ExerciseSpec& exercise,
                   const Tiling& tiling);

}  // namespace gpulab::exercises
