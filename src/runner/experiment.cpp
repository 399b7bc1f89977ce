#include "runner/experiment.hpp"

#include "core/build_info.hpp"

namespace gpulab {

Experiment::Experiment(const Variant& variant, Device& device, const RunOptions& options,
                       Result& result)
    : work_([&variant, &device] { replay(variant.steps(), device); }),
      clock_(variant.clock()),
      device_(device),
      options_(options),
      result_(result) {
  result.work = variant.work();
  for (const LaunchShape& shape : variant.launches()) {
    const auto& sources = shape.kernel.program->sources;
    result.sources.insert(sources.begin(), sources.end());
    if (shape.kernel.is_opencl()) continue;
    const Resources& resources = shape.kernel.resources();
    result.kernels.push_back({shape.kernel.name, shape.grid, shape.block, resources.registers,
                              shape.needs().shared_bytes, resources.spill_bytes,
                              device.occupancy(shape)});
  }
}

bool Experiment::check(Trial trial, const std::vector<Workspace*>& workspaces) {
  for (Workspace* workspace : workspaces) workspace->prepare(trial);
  // The exact trial comes second, and has nothing to add but whether the output is right.
  const bool is_main = trial == Trial::random;
  Observations seen =
      device_.observe(work_, {result_.lab + "." + result_.variant, options_.timeout_seconds,
                              is_main && options_.analyses, options_.trace});
  result_.findings = std::move(seen.findings);
  if (is_main) record(std::move(seen));

  judgement_ = {};
  for (Workspace* workspace : workspaces) workspace->judge(trial, judgement_);
  const Verdict& verdict = judgement_.verdict;
  if (is_main || verdict.wrong > 0) result_.check = {verdict.max_error, verdict.tolerance};
  if (!verdict.method.empty() && std::ranges::count(result_.notes, verdict.method) == 0) {
    result_.notes.push_back(verdict.method);
  }
  if (!result_.findings.empty()) {
    result_.fail(std::string(name_of(result_.findings.front().kind)));
  } else if (!judgement_.fault.empty()) {
    result_.fail(judgement_.fault);
  }
  return result_.status == Status::pass;
}

void Experiment::demonstrate(FindingKind mistake, const std::vector<Workspace*>& workspaces) {
  check(Trial::random, workspaces);
  auto& findings = result_.findings;
  for (Finding& finding : findings) finding.expected = finding.kind == mistake;
  if (findings.empty() || !std::ranges::all_of(findings, &Finding::expected)) {
    result_.fail(fmt::format("it should show a {} and nothing else", name_of(mistake)));
    return;
  }
  result_.status = Status::pass;
  result_.reason.reset();
  result_.check.reset();
  result_.notes = {"broken on purpose, so it passes when the mistake is found"};
}

bool Experiment::can_time() const {
  return device_.info().kind != DeviceKind::emulator && !options_.once;
}

double Experiment::time_once() { return device_.time(work_, options_.cache, clock_); }

void Experiment::record(Timing timing) {
  const GpuSpec& gpu = device_.info().gpu;
  const auto per_second = [&](Index amount) {
    return static_cast<double>(amount) / timing.median / 1e3;
  };
  if (result_.work.bytes > 0) result_.bandwidth_gbs = per_second(result_.work.bytes);
  if (result_.work.flops > 0) result_.gflops = per_second(result_.work.flops);

  if (clock_ == Clock::host) result_.notes.emplace_back("timed by the host's clock");
  if (gpu.peak_bandwidth_gbs > 0 && result_.bandwidth_gbs > gpu.peak_bandwidth_gbs) {
    result_.notes.emplace_back("above the peak of DRAM, so the data came from a cache");
  }
  if (timing.noise > 0.1) {
    result_.notes.emplace_back("the samples vary widely; the machine may be throttled or shared");
  }
  if (result_.baseline && clock_ == Clock::device &&
      build::baseline_arch != std::to_string(gpu.capability)) {
    result_.notes.push_back(
        fmt::format("baselines were built for sm_{}; build gpulab on this machine for a fair one",
                    build::baseline_arch));
  }
  result_.time = std::move(timing);
}

void Experiment::record(Observations seen) {
  result_.output = std::move(seen.output);
  result_.estimate = seen.estimate;
  const Index sm_count = device_.info().gpu.sm_count;
  if (seen.estimate && !result_.kernels.empty() && seen.estimate->limiter != Bottleneck::launch &&
      2 * result_.kernels.front().grid.count() < sm_count) {
    result_.notes.push_back(
        fmt::format("at this size there are too few blocks to occupy the {} SMs", sm_count));
  }
  if (seen.estimate && !result_.kernels.empty() && result_.kernels.front().spill_bytes > 0) {
    result_.notes.emplace_back(
        "spills are added to the PTX later, so the counters and the estimate leave them out");
  }
  result_.counters = seen.counters;
  if (seen.counters) result_.counters_params = result_.params;
  if (options_.by_line) {
    result_.lines = std::move(seen.lines);
    result_.worst_access = std::move(seen.worst_access);
    result_.trace = std::move(seen.trace);
  }
}

}  // namespace gpulab
