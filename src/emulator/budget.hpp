// Limits on emulation. They are counted in effort and not in seconds, so that a verdict does not
// depend on the machine.
#pragma once

#include <algorithm>

#include "core/error.hpp"
#include "core/geometry.hpp"

namespace gpulab::emulator {

// An instruction costs one unit of effort. Watching memory costs these on top.
inline constexpr Index shared_access_effort = 3;
inline constexpr Index global_access_effort = 12;

// So does copying or clearing so many bytes.
constexpr Index bulk_effort(Index bytes) { return bytes / 256; }

// And setting up a launch, which is most of the work when there are millions of tiny ones.
inline constexpr Index launch_effort = 5000;

// About what one core of an ordinary machine gets through.
inline constexpr double effort_per_second = 20e6;

struct Budget {
  double seconds = 60;
  Index spent = 0;  // By earlier runs.

  Index total() const { return static_cast<Index>(seconds * effort_per_second); }

  // A block that takes a thirtieth of all there is, is taken to be in an endless loop, unless it is
  // part of a whole program: those often give all the work to one thread.
  Index per_block() const { return total() / 30; }
};

// A launch that will not fit the budget.
struct OverBudget : TooLarge {
  OverBudget(double needed, Index fitting)
      : TooLarge(
            "emulating this would take about {:.0f} s; choose a smaller size, or allow it with "
            "--timeout",
            needed),
        seconds(needed),
        blocks_that_fit(fitting) {}

  double seconds;  // With all that was spent before it.
  Index blocks_that_fit;
};

// Tells early whether a launch will fit.
struct Pace {
  const Budget& budget;
  Index effort_at_start;
  Index blocks;

  // Judged from the blocks so far, once they are a fair sample. Throws OverBudget.
  void require_time(Index effort, Index finished) const {
    const Index spent = effort - effort_at_start;
    if (spent < budget.total() / 200 && effort <= budget.total()) return;
    const double per_block = static_cast<double>(spent) / static_cast<double>(finished);
    const double expected =
        static_cast<double>(effort_at_start) + per_block * static_cast<double>(blocks);
    if (expected <= static_cast<double>(budget.total())) return;
    const auto left = static_cast<double>(budget.total() - effort_at_start);
    throw OverBudget(expected / effort_per_second,
                     static_cast<Index>(std::max(0.0, left / per_block)));
  }
};

}  // namespace gpulab::emulator
