#pragma once

#include "runner/lab.hpp"
#include "runner/result.hpp"
#include "runner/run_options.hpp"
#include "runner/workspace.hpp"

namespace gpulab {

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
