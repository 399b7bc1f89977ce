// Which answers to one exercise look like copies. docs/marking.md has the method.
#pragma once

#include "course/exercise_spec.hpp"

namespace gpulab::teaching {

struct Similarities {
  // For each source, the places of those that it is like. One past the last is the solution.
  std::vector<std::vector<std::size_t>> like;
  // How many sources are alike only in having the answer that anyone would write.
  std::size_t natural = 0;
};

Similarities find_similarities(const std::vector<std::string>& sources,
                               const ExerciseSpec& exercise);

}  // namespace gpulab::teaching
