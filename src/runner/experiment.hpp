#pragma once

#include "runner/lab.hpp"
#include "runner/result.hpp"
#include "runner/workspace.hpp"

namespace gpulab {

struct RunOptions {
  std::uint64_t seed = 1;
  Cache cache = Cache::cold;
  double timeout_seconds = 60;
  bool once = false;     // One checked launch and no timing, for a profiler or a sanitizer.
  bool by_line = false;  // Keep the emulator's counters for each line, and its worst access.
  bool reviews = true;   // Let the driver add its metrics and figures, and save its files.
  bool analyses = true;  // Without them the emulator only makes the output, far more quickly.
  std::optional<TraceRequest> trace;

  bool operator==(const RunOptions&) const = default;
};

// Runs one described variant on a device, and writes what it learns into a result.
class Experiment {
 public:
  Experiment(const Variant& variant, Device& device, const RunOptions& options, Result& result);

  // Runs it once on fresh outputs, and says whether it passed.
  bool check(Trial trial, const std::vector<Workspace*>& workspaces);

  const Judgement& last_judgement() const { return judgement_; }

  // For a kernel that is broken on purpose. It passes if that is what the emulator finds.
  void demonstrate(FindingKind mistake, const std::vector<Workspace*>& workspaces);

  // Whether there is real hardware to time it on, and nobody has asked us not to.
  bool can_time() const;
  // One sample, in microseconds.
  double time_once();
  void record(Timing timing);

  Review review(bool is_first) const { return {device_, work_, result_, is_first}; }

 private:
  void record(Observations seen);

  Device::Work work_;
  Clock clock_;
  Device& device_;
  const RunOptions& options_;
  Result& result_;
  Judgement judgement_;
};

}  // namespace gpulab
