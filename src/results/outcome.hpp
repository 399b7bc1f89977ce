// How a row ended. Only one that passed has a place for a time.
#pragma once

#include <variant>

#include "results/marking.hpp"
#include "results/observations.hpp"
#include "results/timing.hpp"

namespace gpulab {

// A lab's own number.
struct Metric {
  static constexpr std::string_view count_unit = "count";

  std::string name;
  double value = 0;
  std::string unit;

  // One without a unit is exact.
  bool has_unit() const { return !unit.empty() && unit != count_unit; }
};

struct Passed {
  std::variant<std::monostate, Timing, Estimate> speed;
  std::vector<Metric> metrics;
};

enum class FailCause {
  unstated,  // In a file from before gpulab stated it.
  wrong_output,
  changed_input,
  finding,
  does_not_compile,
  does_not_fit,  // A learner's kernel cannot be launched as the exercise asks.
  not_demonstrated,
  crashed,
};

constexpr auto names_of(FailCause /*tag*/) {
  return std::to_array<std::string_view>({"unstated", "wrong-output", "changed-input", "finding",
                                          "does-not-compile", "does-not-fit", "not-demonstrated",
                                          "crashed"});
}

struct Failed {
  FailCause cause{};
  std::string reason;
  std::optional<Diagnosis> diagnosis;
};

// Whether another value or another machine would let a skipped row run.
enum class SkipCause { value, machine };

constexpr auto names_of(SkipCause /*tag*/) {
  return std::to_array<std::string_view>({"value", "machine"});
}

struct Skipped {
  SkipCause cause{};
  std::string reason;
};

using Outcome = std::variant<Passed, Failed, Skipped>;

// In the order of Outcome.
enum class Status { pass, fail, skipped };

constexpr auto names_of(Status /*tag*/) {
  return std::to_array<std::string_view>({"pass", "fail", "skipped"});
}

}  // namespace gpulab
