#pragma once

#include <functional>
#include <vector>

#include "ptx/syntax.hpp"
#include "results/finding.hpp"

namespace gpulab::emulator {

// Keeps one report for each cause, however many threads meet it.
class Findings {
 public:
  // A cause is a kind of mistake at one line on one array. All races on one array are one cause,
  // since one missing barrier sets many pairs of lines against each other.
  struct Cause {
    FindingKind kind;
    ptx::SourceLine where;
    std::string array;
    ptx::SourceLine other;  // The second line of a race.
    Severity severity = Severity::error;
    Clue clue = Clue::none;
    Index overrun = 0;

    bool is_race() const {
      return kind == FindingKind::shared_race || kind == FindingKind::global_race;
    }
  };

  // `message` is called only if the cause is new.
  void report(const Cause& cause, const std::function<std::string()>& message);

  // Errors first, in the order that they were met, without those that merely follow from another.
  std::vector<Finding> list() const;

  bool is_empty() const { return reports_.empty(); }
  bool has_error() const;

  // Takes over the overruns that a rehearsal met, where the optimised kernel had none.
  void add_removed_overruns(const Findings& rehearsed);
  // Takes over the other's reports, unless one here has the same clue.
  void add_unless_known(const Findings& other, Clue clue);

 private:
  std::vector<std::pair<Cause, std::string>> reports_;
};

// Thrown once a finding leaves the launch no way to go on.
struct Halt {};

}  // namespace gpulab::emulator
