#include "runner/runner.hpp"

#include "core/build_info.hpp"

namespace gpulab {
namespace {

void require_supported(const LabSpec& lab, const VariantSpec& variant, const DeviceInfo& device) {
  if (device.kind == DeviceKind::emulator && (lab.needs_gpu || !variant.emulable)) {
    throw MachineError("it needs a real GPU");
  }
  if (device.gpu.capability < variant.min_capability) {
    throw MachineError("it needs sm_{} or later, and the {} is {}", variant.min_capability,
                       device.gpu.name, device.gpu.arch());
  }
}

void report_kernels(const Variant& variant, Device& device, Result& result) {
  for (const LaunchShape& shape : variant.launches()) {
    const Resources& resources = shape.kernel.resources();
    result.kernels.push_back({shape.kernel.name, shape.grid, shape.block, resources.registers,
                              shape.needs().shared_bytes, resources.spill_bytes,
                              device.occupancy(shape)});
    const auto& sources = shape.kernel.program->sources;
    result.sources.insert(sources.begin(), sources.end());
  }
}

void report_time(Timing timing, const GpuSpec& gpu, Result& result) {
  const auto per_second = [&](Index amount) {
    return static_cast<double>(amount) / timing.median / 1e3;
  };
  if (result.work.bytes > 0) result.bandwidth_gbs = per_second(result.work.bytes);
  if (result.work.flops > 0) result.gflops = per_second(result.work.flops);

  if (result.bandwidth_gbs > gpu.peak_bandwidth_gbs) {
    result.notes.emplace_back("above the peak of DRAM, so the data came from a cache");
  }
  if (timing.noise > 0.1) {
    result.notes.emplace_back("the samples vary widely; the GPU may be throttled or shared");
  }
  if (result.baseline && build::baseline_arch != std::to_string(gpu.capability)) {
    result.notes.push_back(
        fmt::format("baselines were built for sm_{}; build gpulab on this "
                    "machine for a fair one",
                    build::baseline_arch));
  }
  result.time = std::move(timing);
}

// One variant on the device, with its lab's buffers and its own.
class Experiment {
 public:
  Experiment(const Variant& variant, std::vector<Workspace*> workspaces, Device& device,
             Watch watch)
      : work_([&variant, &device] { replay(variant.steps(), device); }),
        workspaces_(std::move(workspaces)),
        device_(device),
        watch_(std::move(watch)) {}

  // Runs it once on fresh outputs, and says whether it passed.
  bool check(Trial trial, Result& result) {
    for (Workspace* workspace : workspaces_) workspace->prepare(trial);
    const Observations seen = device_.observe(work_, watch_);
    Judgement judgement;
    for (Workspace* workspace : workspaces_) workspace->judge(trial, judgement);

    result.check = {judgement.verdict.max_error, judgement.verdict.tolerance};
    result.findings = seen.findings;
    method_ = judgement.verdict.method;
    if (!seen.findings.empty()) {
      result.fail(std::string(name_of(seen.findings.front().kind)));
    } else if (!judgement.fault.empty()) {
      result.fail(judgement.fault);
    }
    return result.status == Status::pass;
  }

  Timing time(Cache cache) {
    return measure([&] { return device_.time(work_, cache); });
  }

  const std::string& checking_method() const { return method_; }

 private:
  Device::Work work_;
  std::vector<Workspace*> workspaces_;
  Device& device_;
  Watch watch_;
  std::string method_;
};

}  // namespace

Result Runner::run(const Row& row, const Driver& driver, const RunOptions& options) {
  Result result = blank_result(row);
  try {
    Scope::require(row.objection.empty(), row.objection);
    run_variant(row, problem_for(row, driver, options), result);
  } catch (const DeviceFault& fault) {
    device_is_lost_ = true;
    result.findings = {fault.finding};
    result.fail(std::string(name_of(fault.finding.kind)));
  } catch (const Error& error) {
    result.skip(error.code() == ExitCode::usage ? SkipCause::value : SkipCause::machine,
                error.what());
  } catch (const std::bad_alloc&) {
    result.skip(SkipCause::machine, "the host ran out of memory; choose a smaller size");
  }
  return result;
}

Runner::Problem& Runner::problem_for(const Row& row, const Driver& driver,
                                     const RunOptions& options) {
  const Params params = built_in_catalogue().lab(row.lab).problem(row.params);
  if (problem_ && problem_->lab_id == row.lab && problem_->lab.params() == params &&
      problem_->options == options) {
    return *problem_;
  }
  try {
    driver(problem_.emplace(row.lab, params, options).lab);
  } catch (...) {
    problem_.reset();
    throw;
  }
  return *problem_;
}

void Runner::run_variant(const Row& row, Problem& problem, Result& result) {
  const LabSpec& lab = built_in_catalogue().lab(row.lab);
  const VariantSpec& spec = lab.variant(row.variant);
  const RunOptions& options = problem.options;
  const DeviceInfo& device = device_.info();
  require_supported(lab, spec, device);

  const auto trials = options.once ? std::vector{Trial::random} : problem.lab.trials();
  if (!problem.workspace) {
    problem.workspace.emplace(problem.lab.buffers(), trials, options.seed, device_);
  }
  Variant variant(row.params, spec.source, device.gpu, library_);
  problem.lab.describe(row.variant, variant);
  result.work = variant.work();
  report_kernels(variant, device_, result);

  Workspace own(variant.buffers(), trials, options.seed, device_);
  Experiment experiment(variant, {&*problem.workspace, &own}, device_,
                        {row.lab + "." + row.variant, options.timeout_seconds});
  for (const Trial trial : trials) {
    if (!experiment.check(trial, result)) return;
  }
  if (!experiment.checking_method().empty()) result.notes.push_back(experiment.checking_method());
  if (options.once || device.kind == DeviceKind::emulator) return;

  // Checked again, since a kernel may be right only the first time that it runs.
  Timing timing = experiment.time(options.cache);
  if (experiment.check(Trial::random, result)) report_time(std::move(timing), device.gpu, result);
}

}  // namespace gpulab
