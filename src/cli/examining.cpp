#include "cli/examining.hpp"

#include "core/text.hpp"
#include "exercises/goals.hpp"

namespace gpulab::cli {
namespace {

// The problems are small, so an endless loop can be told sooner than in a lab.
constexpr double emulator_seconds = 20;

std::string command_for(const Params& problem, const exercises::Submission& submission,
                        const ExerciseSpec& exercise, const Arguments& arguments) {
  std::vector<std::string> words{"gpulab", "check", submission.file};
  for (const char* flag : {"--lab", "--seed", "--gpu", "--timeout"}) {
    if (arguments.has(flag)) words.insert(words.end(), {flag, arguments.value(flag)});
  }
  Settings settings = arguments.lab_params;
  for (const auto& [name, value] : problem) {
    if (!exercise.fixed.contains(name)) settings[name] = to_string(value);
  }
  for (const auto& [name, value] : settings) words.insert(words.end(), {"--" + name, value});
  return shell_line(words);
}

}  // namespace

Result mark(const exercises::Submission& submission, const Arguments& arguments,
            const Catalogue& catalogue, Worker& emulator,
            const std::function<void()>& while_waiting) {
  const ExerciseSpec& exercise = *catalogue.lab(submission.lab).exercise;
  RunOptions options = run_options(arguments);
  if (!arguments.has("--timeout")) options.timeout_seconds = emulator_seconds;

  Result result = emulator.examine(submission, std::nullopt, options, while_waiting);
  if (result.status == Status::pass && !submission.only)
    result.goals = exercises::judge_goals(exercise, result);
  if (result.diagnosis)
    result.diagnosis->repeat = command_for(result.params, submission, exercise, arguments);
  return result;
}

}  // namespace gpulab::cli
