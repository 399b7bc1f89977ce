#include "runner/workbench.hpp"

#include "device/emulated/emulated_device.hpp"

namespace gpulab {
namespace {

// Why the device cannot run the variant, if it cannot.
std::optional<std::string> obstacle(const VariantSpec& variant, Device& device) {
  const DeviceInfo& info = device.info();
  const bool is_opencl = info.kind == DeviceKind::opencl;
  if (variant.runs_on_cpu && !is_opencl) return std::nullopt;
  if (!is_opencl && info.gpu.capability < variant.min_capability) {
    return fmt::format("it needs sm_{} or later, and the {} is {}", variant.min_capability,
                       info.gpu.name, info.gpu.arch());
  }
  if (!variant.emulable && device.analyser() != nullptr) {
    return variant.is_opencl() ? "the emulator runs only CUDA; try --device opencl"
                               : "a real GPU is needed";
  }
  if (variant.is_opencl() != is_opencl) return is_opencl ? "it needs CUDA" : "it needs OpenCL";
  return std::nullopt;
}

}  // namespace

Workbench::Workbench(Course course, Drivers drivers, std::unique_ptr<Device> device)
    : course_(std::move(course)),
      drivers_(std::move(drivers)),
      device_(std::move(device)),
      twin_(open_emulator(device_->info().gpu)),
      library_(device_->info().gpu.compiler_arch(), course_.kernel_files),
      executor_(*device_, library_),
      twin_executor_(*twin_, library_) {}

Job Workbench::job_for(const Row& row) const {
  return gpulab::job_for(course_.lab(row.lab), row, drivers_);
}

Result Workbench::run(const Row& row, const RunOptions& options, const Describer& describe) {
  const VariantSpec& variant = variant_of(course_.lab(row.lab), row);

  // On a GPU a mistake might do anything, or seem to work.
  if (variant.demonstrates && device_->analyser() == nullptr) {
    Result result = run_on_twin(row, options, describe);
    result.remarks.notes.push_back("it ran on the emulator, at " + to_string(result.problem()));
    result.params = row.params;
    return result;
  }

  Result result = run_on(*device_, executor_, row, options, describe);
  if (result.time() != nullptr && variant.emulable && options.counts_on_twin) {
    // One that did not pass may have stopped half way.
    if (const Result twin = run_on_twin(row, options, describe); twin.passed())
      result.counted = twin.counted;
  }
  return result;
}

Result Workbench::launch(const UserLaunch& request, const RunOptions& options) {
  executor_.forget_problem();
  const Job job = job_of_launch(request, device_->info().gpu, options.seed);
  Execution execution = executor_.run(job, options);
  if (execution.is_too_large && request.saves.empty() && !options.trace)
    executor_.estimate_unchecked(job, options, execution.result);
  return execution.result;
}

Result Workbench::run_on(Device& device, Executor& executor, const Row& row,
                         const RunOptions& options, const Describer& describe) const {
  const LabSpec& lab = course_.lab(row.lab);
  Job job = job_for(row);
  if (describe) job.describe = describe;
  job.tries_other_orders |= options.other_orders;
  job.is_full_size = row.full_params.value_or(row.params) == row.params;

  Result result = job.blank;
  if (!row.objection.empty()) {
    result.end_as(Skipped{SkipCause::value, row.objection});
  } else if (const auto why = obstacle(variant_of(lab, row), device)) {
    result.end_as(Skipped{SkipCause::machine, *why});
  } else if (row.full_params) {
    Job full = job_for({row.lab, row.variant, *row.full_params});
    full.describe = job.describe;
    result = executor.run_and_estimate(job, full, options).result;
  } else {
    result = executor.run(job, options).result;
  }
  executor.summarise(result, row.ends_problem);
  return result;
}

Result Workbench::run_on_twin(const Row& row, RunOptions options, const Describer& describe) {
  options.once = true;
  options.reviews = options.by_line = false;
  options.timeout_seconds = 10;  // A user's own data cannot be made small, and are not worth more.
  return run_on(*twin_, twin_executor_, at_small_size(course_.lab(row.lab), row), options,
                describe);
}

}  // namespace gpulab
