#include "runner/experiment.hpp"

#include <algorithm>

#include "core/build_info.hpp"
#include "core/text.hpp"
#include "os/host.hpp"
#include "runner/profiling.hpp"
#include "runner/sampling.hpp"

namespace gpulab {

namespace {

bool may_keep_state(const LaunchShape& shape) {
  return std::ranges::count(shape.kernel.program->module.variables, ptx::Space::global,
                            &ptx::Variable::space) > 0;
}

}  // namespace

std::vector<KernelReport> kernel_reports(const Variant& variant, Device& device) {
  std::vector<KernelReport> reports;
  for (const LaunchShape& shape : variant.launches()) {
    const auto occupancy = device.occupancy(shape);
    if (!occupancy) continue;
    const Resources& resources = shape.kernel.resources();
    reports.push_back({shape.kernel.name, shape.grid, shape.block, resources.registers,
                       shape.needs().shared_bytes, resources.spill_bytes, *occupancy});
  }
  return reports;
}

Failed failure_of(const Finding& finding) {
  return {FailCause::finding, std::string(name_of(finding.kind))};
}

Experiment::Experiment(const Variant& variant, std::vector<Workspace*> workspaces, Device& device,
                       const RunOptions& options, Execution& execution)
    : variant_(variant),
      workspaces_(std::move(workspaces)),
      device_(device),
      options_(options),
      execution_(execution),
      result_(execution.result),
      commands_([&variant, &device] { replay(variant.steps(), device); }) {
  result_.work = variant.work();
  result_.code.kernels = kernel_reports(variant, device);
  for (const LaunchShape& shape : variant.launches()) {
    const Sources& sources = shape.kernel.program->sources;
    result_.code.sources.insert(sources.begin(), sources.end());
    const std::string& warnings = shape.kernel.program->warnings;
    if (result_.code.warnings.find(warnings) == std::string::npos)
      result_.code.warnings += warnings + "\n";
  }
}

bool Experiment::check_first_run() {
  prepare(Trial::random);
  Observations seen;
  if (Analyser* const analyser = options_.analyses ? device_.analyser() : nullptr) {
    Analysis analysis;
    first_run_us_ = microseconds_taken(
        [&] { analysis = analyser->analyse(commands_, watch(), options_.trace); });
    std::swap(seen, analysis.seen);
    execution_.returned_before_barrier = analysis.returned_before_barrier;
    record(std::move(analysis));
  } else {
    seen = device_.run(commands_, watch());
  }
  result_.evidence.output = std::move(seen.output);
  return judge(Trial::random, seen.findings);
}

bool Experiment::check(Trial trial, const RunOrder& order) {
  prepare(trial);
  return judge(trial, device_.run(commands_, watch(order)).findings);
}

bool Experiment::check_in_other_orders(bool is_crowded) {
  using enum RunOrder::Kind;
  using Relapse = Execution::Relapse;
  const auto first_check = result_.evidence.check;
  const auto relapses = [&](Relapse how) {
    execution_.relapse = how;
    return false;
  };
  if (std::ranges::any_of(variant_.launches(), may_keep_state) && !check(Trial::random))
    return relapses(Relapse::on_second_launch);
  if (!check(Trial::random, {reversed, 0, is_crowded})) return relapses(Relapse::in_another_order);

  Analyser* const analyser = device_.analyser();
  constexpr Index most_instructions = 300'000;
  if (analyser != nullptr && result_.counted &&
      result_.counted->counters.warp_instructions <= most_instructions) {
    prepare(Trial::random);
    const Watch shuffling = watch({shuffled, options_.seed, is_crowded});
    if (!judge(Trial::random, analyser->analyse(commands_, shuffling, {}).seen.findings))
      return relapses(Relapse::in_another_order);
  }
  result_.evidence.check = first_check;
  return true;
}

bool Experiment::measure_and_check(Timer& timer) {
  Timing timing = measure([&] {
    if (variant_.restores()) prepare(Trial::random);
    return timer.time(commands_, options_.cache, variant_.clock());
  });
  if (!check(Trial::random)) return false;
  record(std::move(timing));
  return true;
}

void Experiment::measure_on_cpu() {
  constexpr double long_enough_us = 200e3;
  const auto sample = [&] { return microseconds_taken([&] { device_.run(commands_, watch()); }); };
  std::get<Passed>(result_.outcome).speed =
      first_run_us_ > long_enough_us ? summarise({first_run_us_}) : measure(sample);
  result_.counted.reset();
  note("this time is not an estimate: it was measured on this machine's CPU");
}

void Experiment::read_hardware_counters() {
  if (!(options_.counters || options_.by_line) || device_.profiler() == nullptr ||
      !result_.passed())
    return;
  const Commands restore = [&] {
    if (variant_.restores()) prepare(Trial::random);
  };
  profile_on_card(*device_.profiler(), variant_, commands_, restore, options_, result_);
}

void Experiment::expect_only(FindingKind mistake) {
  auto& findings = result_.evidence.findings;
  for (Finding& finding : findings) finding.expected = finding.kind == mistake;
  if (findings.empty() || !std::ranges::all_of(findings, &Finding::expected)) {
    result_.end_as(Failed{FailCause::not_demonstrated,
                          fmt::format("it should show a {} and nothing else", name_of(mistake))});
    return;
  }
  result_.end_as(Passed{});
  result_.evidence.check.reset();
  result_.remarks.notes = {"broken on purpose, so it passes when the mistake is found"};
}

void Experiment::prepare(Trial trial) {
  for (Workspace* workspace : workspaces_) workspace->prepare(trial);
}

bool Experiment::judge(Trial trial, const std::vector<Finding>& findings) {
  Judgement& judgement = execution_.judgement = {};
  for (Workspace* workspace : workspaces_) workspace->judge(trial, judgement);

  if (const auto& verdict = judgement.verdict) {
    if (trial == Trial::random || verdict->wrong > 0)
      result_.evidence.check = {verdict->max_error, verdict->tolerance};
    if (!verdict->method.empty() && std::ranges::count(result_.remarks.notes, verdict->method) == 0)
      note(verdict->method);
  }
  add_new_findings(result_.evidence.findings, findings);  // Warnings are kept from run to run.
  const auto& all = result_.evidence.findings;
  const bool has_error = !all.empty() && all.front().severity == Severity::error;
  if (judgement.failure && !has_error) {
    result_.end_as(*judgement.failure);
  } else if (has_error || (options_.is_strict && !all.empty())) {
    result_.end_as(failure_of(all.front()));
  }
  return result_.passed();
}

void Experiment::record(Analysis analysis) {
  std::get<Passed>(result_.outcome).speed = analysis.estimate;
  result_.counted = {analysis.counters, result_.params};
  if (options_.by_line) result_.profile = std::move(analysis.profile);
}

void Experiment::record(Timing timing) {
  std::get<Passed>(result_.outcome).speed = std::move(timing);

  const GpuSpec& gpu = device_.info().gpu;
  if (variant_.clock() == Clock::host) note("timed by the host's clock");
  if (gpu.peak_bandwidth_gbs > 0 && result_.bandwidth_gbs() > gpu.peak_bandwidth_gbs)
    note("above the peak of DRAM, so the data came from a cache");
  if (result_.noise() > 0.1)
    note("the samples vary widely; the machine may be throttled or shared");
  if (result_.role.is_baseline && variant_.clock() == Clock::device &&
      std::ranges::count(split(build::baseline_arch, ' '), gpu.arch()) == 0) {
    note(fmt::format("baselines were built for {}; build gpulab on this machine for a fair one",
                     build::baseline_arch));
  }
}

}  // namespace gpulab
