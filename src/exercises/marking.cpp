#include "exercises/marking.hpp"

#include "compiler/user_file.hpp"
#include "device/emulated_device.hpp"
#include "exercises/diagnosis.hpp"

namespace gpulab::exercises {
namespace {

Attempt compile(const Submission& submission, const GpuSpec& gpu) {
  return {compile_all_kernels(submission.file, gpu.compiler_arch()), submission.tiling,
          starter_of(submission.lab)};
}

class Examiner {
 public:
  Examiner(const Submission& submission, const Driver& driver, Workbench& bench,
           const RunOptions& options)
      : lab_id_(submission.lab),
        driver_(driver),
        bench_(bench),
        options_(options),
        attempt_(compile(submission, bench.device().gpu)) {}

  Outcome examine(const Problem& problem) const {
    Outcome outcome{problem, blank_result({lab_id_, learners_variant, problem.params})};
    try {
      run(outcome);
    } catch (const Error& error) {
      if (error.code() == ExitCode::failed || error.code() == ExitCode::interrupted) throw;
      if (error.code() == ExitCode::usage) throw CompileError("{}", error.what());
      outcome.result.skip(SkipCause::machine, error.what());
    }
    return outcome;
  }

 private:
  // Each problem gets a new device, so that it fails in the same way when it is tried alone.
  void run(Outcome& outcome) const {
    const auto device = open_emulator(bench_.device().gpu);
    Lab lab(outcome.problem.params);
    driver_(lab);
    Variant variant(lab.params(), "", device->info().gpu, bench_.library());
    variant.work(lab.work());
    lab.exercise()(variant, attempt_);
    Workspace shared(lab.buffers(), lab.trials(), options_.seed, *device);
    Workspace own(variant.buffers(), lab.trials(), options_.seed, *device);

    const auto passes = [&](Trial trial, bool analyses) {
      RunOptions options = options_;
      options.by_line = true;
      options.analyses = analyses;
      Result result = blank_result({lab_id_, learners_variant, lab.params()});
      Experiment experiment(variant, *device, options, result);
      const bool passed = experiment.check(trial, {&shared, &own});
      if (!passed || analyses) {
        outcome.result = std::move(result);
        outcome.judgement = experiment.last_judgement();
      }
      return passed;
    };
    const bool is_large = outcome.problem.role == Role::large;
    if (!passes(Trial::random, !is_large) || is_large) return;
    outcome.was_right_once = !passes(Trial::random, false);
    if (!outcome.failed() && lab.trials().size() > 1) passes(Trial::exact, false);
  }

  std::string lab_id_;
  const Driver& driver_;
  Workbench& bench_;
  const RunOptions& options_;
  Attempt attempt_;
};

// Larger problems would only take as long again.
bool is_last_word(const Result& result) {
  return result.status == Status::skipped ||
         std::ranges::count(result.findings, FindingKind::timeout, &Finding::kind) > 0;
}

Result verdict_on(const std::vector<Outcome>& outcomes, const Submission& submission,
                  const ExerciseSpec& exercise) {
  const auto failure = std::ranges::find_if(outcomes, &Outcome::failed);
  if (failure != outcomes.end()) {
    Result result = failure->result;
    result.diagnosis = diagnose(outcomes, exercise, submission.tiling);
    return result;
  }
  if (outcomes.back().result.status == Status::skipped) return outcomes.back().result;

  const auto counted = std::ranges::find_if(
      outcomes, [](const Outcome& outcome) { return outcome.problem.role == Role::goals; });
  Result result = (counted == outcomes.end() ? outcomes.front() : *counted).result;
  result.metrics.push_back({"problems", static_cast<double>(outcomes.size()), "count"});
  return result;
}

Result rejected(const Submission& submission, const Error& error) {
  if (error.code() != ExitCode::failed) throw Error(error);
  Result result = blank_result({submission.lab, learners_variant});
  result.fail(error.what());
  return result;
}

}  // namespace

Result mark(const Submission& submission, const Driver& driver, Workbench& bench,
            const RunOptions& options) try {
  const LabSpec& lab = built_in_catalogue().lab(submission.lab);
  const Examiner examiner(submission, driver, bench, options);
  std::vector<Outcome> outcomes;
  for (const Problem& problem : submission.only ? std::vector{Problem{*submission.only}}
                                                : problems_for(lab, submission.tiling)) {
    if (is_last_word(outcomes.emplace_back(examiner.examine(problem)).result)) break;
  }
  return verdict_on(outcomes, submission, *lab.exercise);
} catch (const Error& error) {
  return rejected(submission, error);
}

Result time(const Submission& submission, const Row& row, const Driver& driver, Workbench& bench,
            const RunOptions& options) try {
  const auto with_attempt = [&driver, attempt = compile(submission, bench.device().gpu)](Lab& lab) {
    driver(lab);
    lab.variant(learners_variant, [&lab, attempt](Variant& v) { lab.exercise()(v, attempt); });
  };
  bench.forget_problem();
  return bench.run(row, with_attempt, options);
} catch (const Error& error) {
  return rejected(submission, error);
}

}  // namespace gpulab::exercises
