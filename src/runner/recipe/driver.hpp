// The one driver of all labs that are folders.
#pragma once

#include "course/lab_spec.hpp"
#include "lab_api/lab.hpp"

namespace gpulab {

// From its recipe if it has one, or else from `drivers`.
Driver driver_of(const LabSpec& lab, const Drivers& drivers);

// Whether the lab's `requires` allows this problem.
bool is_allowed(const Recipe& recipe, const Params& problem);

}  // namespace gpulab
