// From where a kernel goes wrong to why it probably does.
#pragma once

#include "exercises/outcome.hpp"

namespace gpulab::exercises {

// `outcomes` are in order of size, and at least one has failed.
Diagnosis diagnose(std::span<const Outcome> outcomes, const ExerciseSpec& exercise,
                   const Tiling& tiling);

}  // namespace gpulab::exercises
