#pragma once

#include "course/course.hpp"

namespace gpulab {

// What `list --json` writes.
std::string course_listing_json(const Course& course);

}  // namespace gpulab
