#include "exercises/marking.hpp"

#include <algorithm>

#include "compiler/user_file.hpp"
#include "device/emulated/emulated_device.hpp"
#include "exercises/diagnosis.hpp"
#include "exercises/goals.hpp"
#include "exercises/whole_program.hpp"

namespace gpulab::exercises {
namespace {

std::vector<Kernel> kernels_of(const Submission& submission, const Workbench& bench) {
  return compile_all_kernels(submission.file, bench.device().info().gpu.compiler_arch(),
                             submission.sandbox);
}

Describer launches_of(const std::vector<Kernel>& kernels, const Submission& submission,
                      const Workbench& bench) {
  const Attempt attempt(kernels, submission.tiling,
                        bench.course().lab(submission.lab).required_exercise().starter());
  return [=](const Lab& lab, Variant& variant) { lab.exercise()(variant, attempt); };
}

void note_unused(const std::vector<Kernel>& kernels, Result& result) {
  for (const Kernel& kernel : kernels) {
    if (std::ranges::count(result.code.kernels, kernel.name, &KernelReport::name) == 0 &&
        !result.code.kernels.empty())
      result.marking.unused_kernels.push_back(kernel.name);
  }
}

// Each problem gets a new device, so that it fails in the same way when it is tried alone.
TrialRun try_on(const Problem& problem, Job job, Workbench& bench, RunOptions options) {
  const bool is_large = problem.purpose == Purpose::large;
  job.tries_other_orders = !is_large;
  options.once = is_large;
  options.analyses = !is_large;
  options.by_line = true;

  const auto device = open_emulator(bench.device().info().gpu);
  return {Executor(*device, bench.library()).run(job, options), problem};
}

// Larger problems would only take as long again.
bool is_last_word(const Result& result) {
  return result.status() == Status::skipped ||
         std::ranges::count(result.evidence.findings, FindingKind::timeout, &Finding::kind) > 0;
}

Result verdict_on(const std::vector<TrialRun>& runs, const Submission& submission,
                  const ExerciseSpec& exercise) {
  if (const auto wrong = std::ranges::find_if(runs, &TrialRun::failed); wrong != runs.end()) {
    Result result = wrong->result;
    std::get<Failed>(result.outcome).diagnosis = diagnose(runs, exercise, submission.tiling);
    return result;
  }
  if (runs.back().result.status() == Status::skipped) return runs.back().result;

  const auto at_goals = std::ranges::find_if(
      runs, [](const TrialRun& run) { return run.problem.purpose == Purpose::goals; });
  Result result = (at_goals == runs.end() ? runs.front() : *at_goals).result;
  std::get<Passed>(result.outcome)
      .metrics.push_back({std::string(problems_metric), static_cast<double>(runs.size()),
                          std::string(Metric::count_unit)});
  for (const TrialRun& run : runs)
    add_new_findings(result.evidence.findings, run.result.evidence.findings);
  if (!submission.only) result.marking.goals = judge_goals(exercise, result, {});
  return result;
}

SizeGroup group_of(Dim3 extent, Dim3 tile) {
  if (extent.x <= tile.x && extent.y <= tile.y) return SizeGroup::small_sizes;
  const bool is_whole = extent.x % tile.x == 0 && extent.y % tile.y == 0;
  return is_whole ? SizeGroup::whole_tiles : SizeGroup::partial_tiles;
}

// A problem that was not reached counts as wrong.
std::vector<Tally> tallies_of(const std::vector<Problem>& problems,
                              const std::vector<TrialRun>& runs, const ExerciseSpec& exercise,
                              Dim3 tile) {
  std::map<SizeGroup, Tally> tallies;
  for (std::size_t k = 0; k < problems.size(); ++k) {
    const SizeGroup group = group_of(extent_of(exercise.extents, problems[k].params), tile);
    Tally& tally = tallies.try_emplace(group, Tally{group}).first->second;
    ++tally.problems;
    if (k >= runs.size()) continue;
    tally.count_findings(runs[k].result.evidence.findings);
    const auto& [verdict, failure, culprit, mismatches] = runs[k].judgement;
    if (verdict && !failure) ++tally.right;
    if (verdict && !mismatches.empty())
      tally.partly_right += std::max(
          0.0, 1 - static_cast<double>(verdict->wrong) / static_cast<double>(culprit.count));
  }
  std::vector<Tally> in_order;
  for (const auto& [group, tally] : tallies) in_order.push_back(tally);
  return in_order;
}

Result rejected(const LabSpec& lab, Outcome outcome) {
  Result result = blank_result(lab, {lab.id, learners_variant});
  result.end_as(std::move(outcome));
  return result;
}

}  // namespace

Result mark(const Submission& submission, Workbench& bench, RunOptions options) try {
  const LabSpec& lab = bench.course().lab(submission.lab);
  const ExerciseSpec& exercise = lab.required_exercise();
  if (exercise.program) return mark_program(submission, lab, bench.device().info().gpu, options);
  const std::vector<Kernel> kernels = kernels_of(submission, bench);
  const Describer describe = launches_of(kernels, submission, bench);
  options.reviews = submission.only.has_value();  // They save what --output asks for.

  std::vector<TrialRun> runs;
  const std::vector<Problem> problems = submission.only ? std::vector{Problem{*submission.only}}
                                                        : problems_for(lab, submission.tiling);
  for (const Problem& problem : problems) {
    Job job = bench.job_for({lab.id, learners_variant, problem.params});
    job.describe = describe;
    job.has_fixed_grid = submission.tiling.grid.has_value();
    const Result& result = runs.emplace_back(try_on(problem, job, bench, options)).result;

    if (runs.back().is_labs_fault) return result;
    // The values are the exercise's own, so it is the kernel that is at fault.
    if (const Skipped* skip = result.skip(); skip != nullptr && skip->cause == SkipCause::value)
      return rejected(lab, Failed{FailCause::does_not_fit, skip->reason});
    if (is_last_word(result)) break;
  }
  Result verdict = verdict_on(runs, submission, exercise);
  verdict.marking.tallies = tallies_of(problems, runs, exercise, submission.tiling.tile);
  note_unused(kernels, verdict);
  return verdict;
} catch (const Error& error) {
  return rejected(bench.course().lab(submission.lab), outcome_of(error));
}

Result time(const Submission& submission, const Row& row, Workbench& bench,
            const RunOptions& options) try {
  bench.forget_problem();  // So that the lab draws for this row, as for the first of a ladder.
  return bench.run(row, options, launches_of(kernels_of(submission, bench), submission, bench));
} catch (const Error& error) {
  return rejected(bench.course().lab(submission.lab), outcome_of(error));
}

}  // namespace gpulab::exercises
