// The runs of one described variant, and what each adds to its result.
#pragma once

#include "lab_api/lab.hpp"
#include "runner/run_options.hpp"
#include "runner/workspace.hpp"

namespace gpulab {

// A result, with the details that a diagnosis needs.
struct Execution {
  Result result;
  Judgement judgement;  // Of the last run.
  // It was right at first, and wrong when it ran again on the same data.
  enum class Relapse { none, on_second_launch, in_another_order } relapse = Relapse::none;
  bool returned_before_barrier = false;  // Some threads did, while others went on to it.
  bool is_too_large = false;
  bool is_labs_fault = false;  // It was skipped for a mistake in the lab itself.
};

std::vector<KernelReport> kernel_reports(const Variant& variant, Device& device);

Failed failure_of(const Finding& finding);

// Each check is one run on fresh outputs, and says whether it passed.
class Experiment {
 public:
  Experiment(const Variant& variant, std::vector<Workspace*> workspaces, Device& device,
             const RunOptions& options, Execution& execution);

  // On the random data, with the analyses of a device that has them.
  bool check_first_run();
  // This has nothing to add but whether the output is right.
  bool check(Trial trial, const RunOrder& order = {});

  // A second run, and runs in which the emulator takes blocks and warps in other orders.
  bool check_in_other_orders(bool is_crowded);

  // The time is kept only if the variant is still right afterwards.
  bool measure_and_check(Timer& timer);

  // For a variant that uses no GPU, on a device that has no clock.
  void measure_on_cpu();

  // If the options ask for that, and the device can.
  void read_hardware_counters();

  // After the first run of a kernel that is broken on purpose.
  void expect_only(FindingKind mistake);

  Review review(bool is_first) const { return {device_, commands_, watch(), result_, is_first}; }

 private:
  Watch watch(const RunOrder& order = {}) const {
    return {result_.lab + "." + result_.variant, options_.timeout_seconds, order, variant_.clock()};
  }
  void prepare(Trial trial);

  bool judge(Trial trial, const std::vector<Finding>& findings);
  void record(Analysis analysis);
  void record(Timing timing);
  void note(std::string text) { result_.remarks.notes.push_back(std::move(text)); }

  const Variant& variant_;
  std::vector<Workspace*> workspaces_;
  Device& device_;
  const RunOptions& options_;
  Execution& execution_;
  Result& result_;
  Commands commands_;
  double first_run_us_ = 0;
};

}  // namespace gpulab
