#include "runner/runner.hpp"

#include <utility>

namespace gpulab {
namespace {

void require_supported(const LabSpec& lab, const VariantSpec& variant, const DeviceInfo& device) {
  if (device.kind == DeviceKind::emulator && lab.needs_gpu()) {
    throw MachineError("it needs a real GPU, since {}; `gpulab explain {}` has its lesson",
                       lab.why_gpu, lab.id);
  }
  if (device.kind != DeviceKind::opencl && device.gpu.capability < variant.min_capability) {
    throw MachineError("it needs sm_{} or later, and the {} is {}", variant.min_capability,
                       device.gpu.name, device.gpu.arch());
  }
  if (device.kind == DeviceKind::emulator && !variant.emulable) {
    throw MachineError("{}", variant.is_opencl()
                                 ? "the emulator runs only CUDA; try --device opencl"
                                 : "it needs a real GPU");
  }
  if (variant.is_opencl() != (device.kind == DeviceKind::opencl)) {
    throw MachineError("it needs {}", variant.is_opencl() ? "OpenCL" : "CUDA");
  }
}

}  // namespace

Result Runner::run(const Row& row, const Driver& driver, const RunOptions& options) {
  Result result = blank_result(row);
  try {
    Scope::require(row.objection.empty(), row.objection);
    const LabSpec& lab = built_in_catalogue().lab(row.lab);
    require_supported(lab, variant_of(row), device_.info());
    run_variant(row, problem_for(row, driver, options), result);
  } catch (const DeviceFault& fault) {
    record(fault, result);
  } catch (const Error& error) {
    result.skip(error.code() == ExitCode::usage ? SkipCause::value : SkipCause::machine,
                error.what());
  } catch (const std::bad_alloc&) {
    result.skip(SkipCause::machine, "the host ran out of memory; choose a smaller size");
  }
  if (row.ends_problem && problem_) summarise(*problem_, result);
  return result;
}

void Runner::summarise(Problem& problem, Result& last) {
  const auto rows = std::exchange(problem.passed, {});
  if (!problem.lab.summary() || rows.empty() || !rows.front().time) return;
  if (auto figure = problem.lab.summary()(rows)) last.figures.push_back(std::move(*figure));
}

Result Runner::launch(const UserLaunch& request, const RunOptions& options) {
  problem_.reset();
  Result result{.lab = request.file,
                .params = {{"grid", to_string(request.grid)}, {"block", to_string(request.block)}}};
  try {
    run_user_launch(request, device_, library_, options, result);
  } catch (const DeviceFault& fault) {
    record(fault, result);
  }
  return result;
}

void Runner::record(const DeviceFault& fault, Result& result) {
  device_is_lost_ = true;
  result.findings = {fault.finding};
  result.fail(std::string(name_of(fault.finding.kind)));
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
  const VariantSpec& spec = variant_of(row);
  const RunOptions& options = problem.options;
  const DeviceInfo& device = device_.info();

  const auto trials = options.once ? std::vector{Trial::random} : problem.lab.trials();
  if (!problem.workspace) {
    problem.workspace.emplace(problem.lab.buffers(), trials, options.seed, device_);
  }
  Variant variant(row.params, spec.source, device.gpu, library_);
  problem.lab.describe(row.variant, variant);
  Workspace own(variant.buffers(), trials, options.seed, device_);
  const std::vector workspaces{&*problem.workspace, &own};

  Experiment experiment(variant, device_, options, result);
  if (spec.demonstrates) return experiment.demonstrate(*spec.demonstrates, workspaces);

  const auto review = [&] {
    if (!options.reviews) return;
    Review passed = experiment.review(problem.passed.empty());
    problem.lab.run_reviews(passed);
    variant.run_reviews(passed);
    problem.passed.push_back(result);
  };
  for (const Trial trial : trials) {
    if (!experiment.check(trial, workspaces)) return;
    if (trial == Trial::random && !experiment.can_time()) review();
  }
  if (!experiment.can_time()) return;

  // Checked again, since a kernel may be right only the first time that it runs.
  Timing timing = measure([&] { return experiment.time_once(); });
  if (!experiment.check(Trial::random, workspaces)) return;
  experiment.record(std::move(timing));
  review();
}

}  // namespace gpulab
