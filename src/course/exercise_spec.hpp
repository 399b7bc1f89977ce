// What exercises/exercises.json, or a lab's folder, says of an exercise.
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

// What a goal of a whole program may count, besides its kernels' counters.
inline constexpr auto program_measures = std::to_array<std::string_view>(
    {"launches", "copies", "copied_bytes", "busy_us", "elapsed_us"});

// One run of a whole program, and the lines that it must print.
struct ProgramCase {
  std::vector<std::string> arguments;
  std::string input;
  std::vector<std::string> prints;
};

struct ProgramTask {
  std::vector<ProgramCase> runs;
  bool any_order = false;   // Of the lines.
  double tolerance = 1e-5;  // Relative, for printed numbers that are not whole.
};

// The weights of a mark's parts.
struct Rubric {
  double compiles = 10;
  double small_sizes = 10;
  double whole_tiles = 20;
  double partial_tiles = 25;
  double findings = 15;
  double goals = 20;
};

// The texts of one file to work on. The solution is empty in a course that was handed out.
struct ExercisePart {
  std::string starter, solution;
};

struct ExerciseSpec {
  std::vector<std::string> extents;  // The sizes: one, or rows and columns, or those and a depth.
  bool transposes = false;           // The output has the columns for its rows.
  bool scans_totals = false;         // One block must cope with a total from each of the others.
  bool stands_alone = false;         // Its task is not that of the lab's variants.
  std::optional<Index> widest;       // For a task whose work grows with the square of its size.
  Settings fixed;                    // The task holds only for these values.
  Settings small;                    // These keep the emulator quick.
  std::vector<Settings> also;        // Other data to try.
  Settings goals_at;
  std::vector<GoalSpec> goals;
  std::vector<std::string> hints;  // Towards a right answer, each telling more than the last.

  std::optional<ProgramTask> program;  // If the answer is a whole program.
  Rubric rubric;

  // These two are not in that file.
  std::vector<ExercisePart> parts;  // Most have one.
  // The lab's, as they were before a teacher's defaults, which do not change what is marked.
  std::vector<ParamSpec> params;

  const std::string& starter() const { return parts.front().starter; }
};

}  // namespace gpulab
