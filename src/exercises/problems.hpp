// The problems that a learner's kernel is tried on.
#pragma once

#include "lab_api/attempt.hpp"
#include "runner/plan.hpp"

namespace gpulab::exercises {

enum class Purpose {
  awkward,
  telling,       // A few tiles and a part of one, so that a pattern of mistakes can show.
  other_values,  // Of parameters that are no sizes.
  goals,         // The counters are taken here.
  large,         // Too large for the analyses; only its output is checked.
};

struct Problem {
  Params params;
  Purpose purpose = Purpose::awkward;
};

// From the smallest up. Most sizes lie round the edges of the learner's own tiles.
std::vector<Problem> problems_for(const LabSpec& lab, const Tiling& tiling);

// The exercise's problem for the emulator, as changed by `settings`.
Params small_problem(LabSpec lab, Settings settings);

// The lab's rows at full size, on the problem that the exercise sets. A lab with no variants has
// one row, the learner's.
std::vector<Row> ladder_of(LabSpec lab);

}  // namespace gpulab::exercises
