#pragma once

#include "course/formats/course_files.hpp"

namespace gpulab::test {

inline const Course& built_in_course() {
  static const Course course = load_course(embedded_files());
  return course;
}

}  // namespace gpulab::test
