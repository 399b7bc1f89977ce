// What exercises/exercises.json says of each exercise.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/param_spec.hpp"

namespace gpulab {

// A bound on the sum of some counters, or on the ratio of two such sums.
struct GoalSpec {
  std::string id;
  std::string text;
  std::vector<std::string> count, per;
  std::optional<double> at_most, at_least;
  std::vector<std::string> hints;
};

struct ExerciseSpec {
  std::vector<std::string> extents;  // The sizes: one, or rows and columns, or those and a depth.
  bool transposes = false;           // The output has the columns for its rows.
  bool scans_totals = false;         // One block must cope with a total from each of the others.
  Settings fixed;                    // The task holds only for these values.
  Settings small;                    // These keep the emulator quick.
  std::vector<Settings> also;        // Other data to try.
  Settings goals_at;
  std::vector<GoalSpec> goals;
  std::vector<std::string> hints;  // Towards a right answer, each telling more than the last.

  // These two are not in that file.
  std::string starter;
  // The lab's, as they were before a teacher's defaults, which do not change what is marked.
  std::vector<ParamSpec> params;
};

}  // namespace gpulab
