#pragma once

#include "course/course.hpp"

namespace gpulab {

// From labs.json, lessons/, exercises/, quiz/ and src/kernels/, laid out as in gpulab's source.
// docs/adding-a-lab.md describes them.
Course load_course(const Files& files);

}  // namespace gpulab
