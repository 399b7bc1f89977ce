// What a whole program did, apart from what the rows of its kernels hold.
#pragma once

#include <optional>
#include <vector>

#include "core/geometry.hpp"
#include "core/source_text.hpp"
#include "results/finding.hpp"

namespace gpulab {

enum class Activity { copy, set, kernel, library };

constexpr auto names_of(Activity /*tag*/) {
  return std::to_array<std::string_view>({"copy", "set", "kernel", "library"});
}

// One piece of the GPU's work.
struct TimelineEntry {
  Activity what{};
  std::string name;  // "host to device", or that of the kernel.
  Index stream = 0;  // Zero is the default stream; others count up as they are made.
  std::string file;
  int line = 0;
  Index bytes = 0;
  double start_us = 0;
  double time_us = 0;
};

struct ProgramRecord {
  static constexpr std::size_t longest_timeline = 10'000;

  std::optional<int> exit_code, signal;  // Neither, if gpulab stopped it.
  std::vector<Finding> findings;         // At the host's lines.
  std::vector<TimelineEntry> timeline;
  double copy_us = 0, busy_us = 0;  // Of all the work, also that beyond the longest timeline.
  Sources sources;

  void add(TimelineEntry entry) {
    busy_us += entry.time_us;
    if (entry.what == Activity::copy) copy_us += entry.time_us;
    if (timeline.size() < longest_timeline) timeline.push_back(std::move(entry));
  }
};

}  // namespace gpulab
