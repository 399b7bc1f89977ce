// The keys of a lab.json that say what a lab's kernels work on, and how they are launched.
#pragma once

#include "course/formats/lab_folder.hpp"

namespace gpulab {

// Gives `lab` its parameters, variants and recipe. Every expression is tried at the defaults, so
// that a mistake shows now, with its key.
void read_recipe(const Node& root, const LabFolder& folder, const Commons& commons, LabSpec& lab);

}  // namespace gpulab
