// What `check` and `grade` add to a result.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/names.hpp"

#include "results/finding.hpp"

namespace gpulab {

enum class Bound { at_most, at_least };

constexpr auto names_of(Bound /*tag*/) {
  return std::to_array<std::string_view>({"at_most", "at_least"});
}

// What an exercise asks beyond a right answer.
struct Goal {
  std::string id;
  bool met = false;
  int line = 0;  // That does most to miss it.
  std::string text;
  double value = 0;
  double limit = 0;
  Bound bound{};
};

struct WrongCell {
  std::string element, actual, expected;
};

// What can be said of a learner's wrong kernel, beyond its findings.
struct Diagnosis {
  std::string cause;  // A short name; empty if no pattern shows.
  std::string advice;
  std::vector<WrongCell> cells;
  std::string map_caption;
  std::vector<std::string> map;
  std::string repeat;  // The command that shows it again.
};

// Problems by their size, against the learner's own tile. A whole program has only `runs`.
enum class SizeGroup { small_sizes, whole_tiles, partial_tiles, runs };

constexpr auto names_of(SizeGroup /*tag*/) {
  return std::to_array<std::string_view>({"small_sizes", "whole_tiles", "partial_tiles", "runs"});
}

// On how many of a group's problems the output was right, whatever else was found.
struct Tally {
  SizeGroup group{};
  int right = 0;
  int problems = 0;
  double partly_right = 0;                 // The shares of right elements in the others, added up.
  int with_errors = 0, with_warnings = 0;  // Problems, by their gravest finding.

  void count_findings(const std::vector<Finding>& gravest_first) {
    if (gravest_first.empty()) return;
    ++(gravest_first.front().severity == Severity::error ? with_errors : with_warnings);
  }
};

// All the weights of a mark add up to 100.
struct MarkPart {
  std::string name;
  double earned = 0;
  double weight = 0;
};

struct Marking {
  std::vector<Goal> goals;
  std::vector<std::string> unused_kernels;
  std::optional<std::string> submission;  // Its file or folder, in a class.
  std::optional<std::string> student, student_id;
  std::string file;  // That was checked.
  std::vector<Tally> tallies;
  std::optional<double> mark;
  std::vector<MarkPart> mark_parts;
  std::vector<std::string> similar_to;  // Other submissions, or "solution".
};

// The metric that counts the problems on which a submission was right.
inline constexpr std::string_view problems_metric = "problems";

}  // namespace gpulab
