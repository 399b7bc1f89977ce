// Whether a lab's check can fail.
#pragma once

#include "course/lab_spec.hpp"

namespace gpulab::teaching {

struct WrongAnswer {
  std::string what;  // "an output of zeros".
  std::string
      passes_in;  // The buffer in which the check lets it through; empty if it fails, as it should.
};

// Tries the check of a lab with a recipe on answers that are wrong on purpose. Throws a LabError if
// its reference is at fault.
std::vector<WrongAnswer> try_wrong_answers(const LabSpec& spec, const Params& problem);

}  // namespace gpulab::teaching
