#include "exercises/whole_program.hpp"

#include <fcntl.h>

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "exercises/goals.hpp"
#include "exercises/printed_output.hpp"
#include "runner/executor.hpp"
#include "runtime/program_run.hpp"
#include "standin/libraries.hpp"

namespace gpulab::exercises {
namespace {

namespace fs = std::filesystem;

constexpr Index most_output_bytes = 1 << 20;

struct PastLimit : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct CaseRun {
  runtime::ProgramRun run;
  std::string printed;
  std::optional<std::string> stopped;  // Why it was, if so.
};

CaseRun run_case(const WholeProgram& program, const ProgramCase& given,
                 const Submission& submission, const GpuSpec& gpu, double seconds) {
  const TemporaryFolder folder;
  write_file(folder.path() / "input", given.input);
  const Descriptor input(open((folder.path() / "input").c_str(), O_RDONLY | O_CLOEXEC));
  const Descriptor output(
      open((folder.path() / "output").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  const Descriptor nowhere(open("/dev/null", O_WRONLY | O_CLOEXEC));

  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  runtime::Settings settings{
      .command = {program.executable()},
      .process = {.descriptors = {{STDIN_FILENO, input.number()},
                                  {STDOUT_FILENO, output.number()},
                                  {STDERR_FILENO, nowhere.number()}}},
      .gpu = gpu,
      .timeout_seconds = seconds,
      .keeps_lines = true,
      .while_waiting =
          [&] {
            if (std::chrono::steady_clock::now() > deadline)
              throw PastLimit(fmt::format("it still runs after {} s", seconds));
            if (lseek(output.number(), 0, SEEK_END) > most_output_bytes)
              throw PastLimit("it prints more than " + format_bytes(most_output_bytes));
          },
      .show_progress = [](std::string_view /*kernel*/, double /*share*/) {}};
  if (submission.sandbox) {
    settings.process.sandbox = {.readable = {program.executable()}, .is_limited = true};
    settings.gpu.memory_bytes = settings.most_shared_bytes = Sandbox::memory_bytes;
  }
  settings.command.insert(settings.command.end(), given.arguments.begin(), given.arguments.end());

  SourceMap sources(program);
  CaseRun outcome{runtime::run_on_emulator(settings, sources), read_file(folder.path() / "output")};
  outcome.run.record.sources = sources.sources();
  try {
    if (outcome.run.stop) std::rethrow_exception(outcome.run.stop);
  } catch (const PastLimit& limit) {
    outcome.stopped = limit.what();
  } catch (const TooLarge&) {
    outcome.stopped = "a kernel does not end in the time allowed; look for an endless loop";
  }
  // The sandbox tells of a signal as a shell does.
  if (ProgramRecord& record = outcome.run.record; submission.sandbox && record.exit_code > 128)
    record.signal = std::exchange(record.exit_code, std::nullopt).value_or(0) - 128;
  return outcome;
}

// What is wrong with how it ended, or with what it printed.
std::optional<std::string> fault_of(const CaseRun& outcome, const ProgramCase& given,
                                    const ProgramTask& task) {
  const ProgramRecord& record = outcome.run.record;
  if (outcome.stopped) return outcome.stopped;
  if (record.exit_code != 0)
    return "it ends with " + to_string(Exit{record.exit_code, record.signal});
  if (auto difference = difference_of(outcome.printed, given.prints, task)) return difference;
  if (outcome.run.rows.empty()) return "it launches no kernel";
  return std::nullopt;
}

Measures measures_of(const ProgramRecord& record) {
  Measures measures;
  for (const std::string_view name : program_measures) measures[std::string(name)] = 0;
  double first = std::numeric_limits<double>::max();
  for (const TimelineEntry& entry : record.timeline) {
    measures["launches"] += entry.what == Activity::kernel ? 1 : 0;
    measures["copies"] += entry.what == Activity::copy ? 1 : 0;
    measures["copied_bytes"] += entry.what == Activity::copy ? static_cast<double>(entry.bytes) : 0;
    first = std::min(first, entry.start_us);
    measures["elapsed_us"] =
        std::max(measures["elapsed_us"], entry.start_us + entry.time_us - first);
  }
  measures["busy_us"] = record.busy_us;
  return measures;
}

std::vector<Finding> findings_of(const runtime::ProgramRun& run) {
  std::vector<Finding> all;
  add_new_findings(all, run.record.findings);
  for (const Result& row : run.rows) add_new_findings(all, row.evidence.findings);
  return all;
}

void add_evidence(Result& result, const runtime::ProgramRun& run) {
  add_new_findings(result.evidence.findings, findings_of(run));
  result.code.sources.insert(run.record.sources.begin(), run.record.sources.end());
}

// Those of all its kernels together.
void add_counters(Result& result, const runtime::ProgramRun& run) {
  Counted total;
  for (const Result& row : run.rows) {
    if (row.counted) total.counters += row.counted->counters;
    result.code.kernels.insert(result.code.kernels.end(), row.code.kernels.begin(),
                               row.code.kernels.end());
    result.profile.lines.insert(result.profile.lines.end(), row.profile.lines.begin(),
                                row.profile.lines.end());
  }
  result.counted = total;
}

}  // namespace

Result mark_program(const Submission& submission, const LabSpec& lab, const GpuSpec& gpu,
                    const RunOptions& options) {
  const ExerciseSpec& exercise = lab.required_exercise();
  const ProgramTask& task = exercise.program.value();
  const WholeProgram program({.files = {submission.file},
                              .capability = gpu.capability,
                              .stand_in = standin_library(),
                              .sandbox = submission.sandbox});
  Result result = blank_result(lab, {lab.id, learners_variant});
  result.code = {.sources = {{submission.file, read_file(submission.file)}},
                 .warnings = program.log()};

  Tally tally{SizeGroup::runs, 0, static_cast<int>(task.runs.size())};
  std::optional<Failed> wrong;
  Measures measures;
  for (const ProgramCase& given : task.runs) {
    const CaseRun outcome = run_case(program, given, submission, gpu, options.timeout_seconds);
    // What is shown of a failure must all come from one run.
    if (!wrong) add_evidence(result, outcome.run);
    if (&given == &task.runs.front()) {
      add_counters(result, outcome.run);
      measures = measures_of(outcome.run.record);
    }
    const auto fault = fault_of(outcome, given, task);
    tally.count_findings(findings_of(outcome.run));
    tally.right += fault ? 0 : 1;
    if (fault && !wrong) {
      wrong = {FailCause::wrong_output,
               given.arguments.empty()
                   ? *fault
                   : fmt::format("with the arguments {}, {}", shell_line(given.arguments), *fault)};
    }
    if (outcome.stopped) break;
  }

  result.marking.tallies = {tally};
  const auto& findings = result.evidence.findings;
  if (!findings.empty() && (options.is_strict || findings.front().severity == Severity::error)) {
    result.end_as(failure_of(findings.front()));
    if (wrong) result.remarks.notes = {wrong->reason};
  } else if (wrong) {
    result.end_as(*wrong);
  } else {
    result.marking.goals = judge_goals(exercise, result, measures);
  }
  return result;
}

}  // namespace gpulab::exercises
