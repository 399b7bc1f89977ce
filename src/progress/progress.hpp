// Where the learner is in the course. docs/learning.md describes the file.
#pragma once

#include <functional>
#include <set>

#include "course/course.hpp"

namespace gpulab::progress {

struct LabProgress {
  bool read = false;
  bool run = false;
  std::map<int, std::string> files;  // The learner's, by part, counted from 1.
  std::set<int> solved;              // The parts that have passed.
  bool goals_met = false;

  bool is_begun() const { return read || run || !files.empty(); }
  // The first part that has not passed, if any.
  std::optional<int> open_part(const LabSpec& lab) const;
};

enum class Step { read, run, start, check };

constexpr auto names_of(Step /*tag*/) {
  return std::to_array<std::string_view>({"read", "run", "start", "check"});
}

struct NextStep {
  const LabSpec* lab;
  Step step;
  std::string file;  // To check.
};

struct Progress {
  std::map<std::string, LabProgress> labs;
  std::string lab;       // The last that was worked on.
  std::string exercise;  // The file in hand, by its full path.
  std::int64_t checked_at =
      0;  // When a file was last started or checked, in nanoseconds since 1970.

  // That file, unless only another exercise has been edited since. Empty if there is none.
  std::string exercise_in_hand() const;

  LabProgress of(const std::string& id) const {
    return labs.contains(id) ? labs.at(id) : LabProgress{};
  }

  // Nothing once the lab is finished.
  std::optional<NextStep> next_in(const LabSpec& spec) const;
  // In the last lab, or else in the next that is not finished. Nothing once all are.
  std::optional<NextStep> next_in(const Course& course) const;
};

std::int64_t now();

// They throw a UsageError if the file is damaged or too new, and leave it as it is.
Progress read_progress();
void change_progress(const std::function<void(Progress&)>& change);

}  // namespace gpulab::progress
