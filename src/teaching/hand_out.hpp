#pragma once

#include "course/course.hpp"

namespace gpulab::teaching {

// What students need of a teacher's course, by the paths within it. Only files that the course uses
// are taken, and no solution or private variant. Throws a UsageError if one lies outside its
// folder.
Files files_for_students(const Course& course);

}  // namespace gpulab::teaching
