#pragma once

#include <functional>
#include <vector>

#include "core/finding.hpp"
#include "ptx/syntax.hpp"

namespace gpulab::emulator {

// Keeps one report for each cause, however many threads meet it.
class Findings {
 public:
  // A cause is a kind of mistake at a line; for a race, at a pair of lines in either order.
  struct Cause {
    FindingKind kind;
    ptx::SourceLine where;
    ptx::SourceLine other;
  };

  bool knows(const Cause& cause) const;

  // `message` is called only if the cause is new.
  void report(const Cause& cause, const std::function<std::string()>& message);

  // In the order that they were met, without those that merely follow from another.
  std::vector<Finding> list() const;

 private:
  std::vector<std::pair<Cause, std::string>> reports_;
};

// Thrown once a finding leaves the launch no way to go on.
struct Halt {};

}  // namespace gpulab::emulator
