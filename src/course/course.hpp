// Everything that can be taught, as one value. The command line loads it and hands it down.
#pragma once

#include "core/embedded.hpp"
#include "course/lab_spec.hpp"

namespace gpulab {

struct Course {
  std::vector<LabSpec> labs;  // In teaching order.
  Files kernel_files;
  // Of a teacher's course: where it was loaded from, and the folder and files that make it up.
  std::string path, folder;
  std::vector<std::string> files;

  // By its exact id, or null.
  const LabSpec* find_lab(std::string_view id) const;

  // In any letter case, or null.
  const LabSpec* find_topic(std::string_view name) const;

  // In any letter case. They throw a UsageError that names the nearest.
  const LabSpec& lab(std::string_view name) const;
  const LabSpec& lab_or_topic(std::string_view name) const;
  const LabSpec& lab_with_exercise(std::string_view name) const;
};

}  // namespace gpulab
