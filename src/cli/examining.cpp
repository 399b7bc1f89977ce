#include "cli/examining.hpp"

#include "core/text.hpp"

namespace gpulab::cli {
namespace {

// The problems are small, so an endless loop can be told sooner than in a lab.
constexpr double emulator_seconds = 20;

std::string command_for(const Params& problem, const std::string& file,
                        const ExerciseSpec& exercise, const Arguments& arguments) {
  std::vector<std::string> words{"gpulab", "check", file};
  for (const char* flag : {"--labs", "--lab", "--seed", "--gpu", "--timeout"}) {
    if (arguments.has(flag)) words.insert(words.end(), {flag, arguments.value(flag)});
  }
  if (arguments.has("--strict")) words.emplace_back("--strict");
  Settings settings = arguments.lab_params;
  for (const auto& [name, value] : problem) {
    if (!exercise.fixed.contains(name)) settings[name] = to_string(value);
  }
  for (const auto& [name, value] : settings) words.insert(words.end(), {"--" + name, value});
  return shell_line(words);
}

}  // namespace

Result mark(const exercises::Submission& submission, const Arguments& arguments,
            const Course& course, Worker& emulator, const std::function<void()>& while_waiting) {
  RunOptions options = run_options(arguments);
  if (!arguments.has("--timeout")) options.timeout_seconds = emulator_seconds;

  Result result = emulator.mark(submission, options, while_waiting);
  result.marking.file = submission.file;
  // Also where it did not compile, so that a report can tell such attempts apart.
  result.code.sources.emplace(submission.file, read_file(submission.file));
  add_repeat_command(result, arguments, course);
  return result;
}

void add_repeat_command(Result& result, const Arguments& arguments, const Course& course) {
  auto* const failed = std::get_if<Failed>(&result.outcome);
  if (failed == nullptr || !failed->diagnosis) return;
  failed->diagnosis->repeat = command_for(result.params, result.marking.file,
                                          course.lab(result.lab).required_exercise(), arguments);
}

}  // namespace gpulab::cli
