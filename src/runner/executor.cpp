#include "runner/executor.hpp"

#include <utility>

#include "runner/full_size.hpp"

namespace gpulab {

Execution Executor::run(const Job& job, const RunOptions& options) {
  Execution execution{job.blank};
  Result& result = execution.result;
  try {
    run_variant(job, problem_for(job, options), execution);
  } catch (const DeviceFault& fault) {
    device_is_lost_ = true;
    result.evidence.findings = {fault.finding};
    result.end_as(failure_of(fault.finding));
  } catch (const TooLarge& error) {
    execution.is_too_large = true;
    result.end_as(outcome_of(error));
  } catch (const Error& error) {
    execution.is_labs_fault = dynamic_cast<const LabError*>(&error) != nullptr;
    result.end_as(outcome_of(error));
  } catch (const std::bad_alloc&) {
    result.end_as(Skipped{SkipCause::machine, "the host ran out of memory; choose a smaller size"});
  }
  return execution;
}

Execution Executor::run_and_estimate(const Job& job, const Job& full, const RunOptions& options) {
  if (device_.analyser() == nullptr) return run(job, options);

  std::optional<FullSizeEstimate> estimate;
  std::string obstacle;
  const auto attempt = [&](const auto& step) {
    try {
      step();
    } catch (const Error& error) {
      obstacle = error.what();
    }
  };
  if (!job.is_full_size && !job.runs_on_cpu && !job.demonstrates)
    attempt([&] { estimate.emplace(full, options, device_.info().gpu, library_); });

  Execution execution = run(job, options);
  Result& result = execution.result;
  if (execution.is_too_large) {
    estimate_unchecked(full, options, result);
    return execution;
  }
  if (result.estimate() == nullptr) return execution;
  if (job.is_full_size)
    result.full_size = {result.params, *result.estimate(), result.work, result.code.kernels};
  if (estimate) attempt([&] { estimate->add_to(result); });
  if (!obstacle.empty())
    result.remarks.notes.push_back(
        fmt::format("there is no estimate at {}: {}", to_string(full.blank.problem()), obstacle));
  return execution;
}

void Executor::estimate_unchecked(const Job& full, const RunOptions& options, Result& result) try {
  problem_.reset();
  FullSizeEstimate(full, options, device_.info().gpu, library_).add_to(result);
} catch (const Error& error) {
  if (error.kind() == ErrorKind::machine) result.end_as(outcome_of(error));
}

void Executor::summarise(Result& row, bool is_last) {
  if (!problem_) return;
  if (row.has_speed() && problem_->lab.summary()) problem_->timed.push_back(row);
  if (!is_last) return;
  problem_->has_passed = false;
  const auto rows = at_full_size(std::exchange(problem_->timed, {}));
  if (rows.empty()) return;
  if (auto figure = problem_->lab.summary()(rows))
    row.remarks.figures.push_back(std::move(*figure));
}

Executor::Problem::Problem(const Job& job, const RunOptions& chosen, Device& device)
    : lab_id(job.blank.lab), options(chosen), lab(job.blank.problem()) {
  job.driver(lab);
  trials = options.once ? std::vector{Trial::random} : lab.trials();
  workspace = std::make_unique<Workspace>(lab.buffers(), trials, options.seed, device);
}

Executor::Problem& Executor::problem_for(const Job& job, const RunOptions& options) {
  const bool is_kept = problem_ && problem_->lab_id == job.blank.lab &&
                       problem_->lab.params() == job.blank.problem() &&
                       problem_->options == options;
  if (!is_kept) {
    problem_.reset();  // Two may not fit.
    problem_ = std::make_unique<Problem>(job, options, device_);
  }
  return *problem_;
}

void Executor::run_variant(const Job& job, Problem& problem, Execution& execution) {
  const RunOptions& options = problem.options;
  Variant variant(job.blank.params, job.source, device_.info().gpu, library_);
  variant.work(problem.lab.work());
  job.describe(problem.lab, variant);

  Workspace own(variant.buffers(), problem.trials, options.seed, device_);
  Experiment experiment(variant, {problem.workspace.get(), &own}, device_, options, execution);
  Review review = experiment.review(!problem.has_passed);
  const auto run_reviews = [&] {
    if (!options.reviews) return;
    problem.lab.run_reviews(review);
    variant.run_reviews(review);
    problem.has_passed = true;
    if (!job.is_full_size) return;
    for (const std::string& note : variant.notes()) review.note(note);
    variant.run_time_reviews(review);
  };

  const bool is_right = experiment.check_first_run();
  if (variant.inspection()) variant.inspection()(review);
  if (job.demonstrates) return experiment.expect_only(*job.demonstrates);
  if (!is_right) return;

  if (job.runs_on_cpu && device_.timer() == nullptr) experiment.measure_on_cpu();

  // Reviews need the buffers as a run on the random data leaves them.
  Timer* const timer = options.once ? nullptr : device_.timer();
  if (timer == nullptr) run_reviews();

  if (job.tries_other_orders && !experiment.check_in_other_orders(!job.has_fixed_grid)) return;
  for (const Trial trial : std::span(problem.trials).subspan(1)) {
    if (!experiment.check(trial)) return;
  }
  if (timer != nullptr && experiment.measure_and_check(*timer)) run_reviews();
  experiment.read_hardware_counters();
}

Outcome outcome_of(const Error& error) {
  switch (error.kind()) {
    case ErrorKind::compile: return Failed{FailCause::does_not_compile, error.what()};
    case ErrorKind::usage: return Skipped{SkipCause::value, error.what()};
    case ErrorKind::machine: break;
  }
  return Skipped{SkipCause::machine, error.what()};
}

}  // namespace gpulab
