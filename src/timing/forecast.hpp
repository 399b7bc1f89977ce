// Adds up the times of launches and copies, and keeps what they were spent on.
#pragma once

#include <map>

#include "hardware/timings.hpp"
#include "ptx/syntax.hpp"
#include "results/observations.hpp"

namespace gpulab::timing {

// From when a launch's first block starts until its last has ended.
struct LaunchTime {
  double microseconds = 0;
  double busy_microseconds = 0;  // Its cost to a GPU that has other launches to overlap it with.
  Bottleneck limiter{};
  double clocked_cycles = 0;
  std::map<ptx::SourceLine, Waits> lines;
};

// A launch from the host, which is generation 0, and all those that kernels make in its wake.
class Family {
 public:
  // It stands for `weight` launches.
  void add(std::size_t generation, const LaunchTime& launch, double weight = 1);
  // The launches of a generation run side by side.
  LaunchTime total(const Timings& timings) const;

 private:
  struct Generation {
    double launches = 0, busy_microseconds = 0;
    LaunchTime longest;
  };
  std::vector<Generation> generations_;
};

class Forecast {
 public:
  void add(const LaunchTime& launch);
  void add(Bottleneck spent_on, double microseconds) { microseconds_[spent_on] += microseconds; }

  // Work may overlap, so the whole may take less than its parts.
  void write_into(Analysis& analysis, double whole_microseconds) const;

 private:
  std::map<Bottleneck, double> microseconds_;
  std::map<ptx::SourceLine, Waits> lines_;
  double clocked_cycles_ = 0;
};

}  // namespace gpulab::timing
