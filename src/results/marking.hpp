// What `check` and `grade` add to a result.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/names.hpp"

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

struct Marking {
  std::vector<Goal> goals;
  std::vector<std::string> unused_kernels;
  std::optional<std::string> submission;  // Whose it is, in a class.
};

// The metric that counts the problems on which a submission was right.
inline constexpr std::string_view problems_metric = "problems";

}  // namespace gpulab
