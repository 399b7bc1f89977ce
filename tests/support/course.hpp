#pragma once

#include "course/formats/course_files.hpp"

namespace gpulab::test {

inline const Course& built_in_course() {
  static const Course course = load_course(embedded_files());
  return course;
}

inline std::vector<LabSpec> labs_with_variants() {
  std::vector<LabSpec> labs = built_in_course().labs;
  std::erase_if(labs, [](const LabSpec& lab) { return lab.variants.empty(); });
  return labs;
}

}  // namespace gpulab::test
