#include <thread>

#include "cli/course_choice.hpp"
#include "cli/course_test.hpp"
#include "cli/device_choice.hpp"
#include "cli/examining.hpp"
#include "cli/learner.hpp"
#include "cli/output.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "exercises/goals.hpp"
#include "exercises/problems.hpp"
#include "os/interrupt.hpp"
#include "terminal/layout/progress_bar.hpp"
#include "terminal/views/feedback.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::cli {
namespace {

using exercises::Submission;

constexpr double patience_seconds = 2;  // For one launch, of the ten or so that timing takes.

class Check {
 public:
  Check(const Arguments& arguments, Context& context)
      : arguments_(arguments),
        context_(context),
        options_(run_options(arguments)),
        output_(arguments) {
    if (arguments.has("--hint")) {
      const std::string count = arguments.value("--hint");
      hints_ = count.empty() ? 1 : parse_integer("--hint", count, 1, 99);
    }
  }

  Ending run() {
    Settings overrides = arguments_.lab_params;
    if (arguments_.has("--lab")) overrides["lab"] = arguments_.value("--lab");
    const Submission submission =
        exercises::read_submission(arguments_.value("FILE"), *context_.course, overrides);
    const LabSpec& lab = context_.course->lab(submission.lab);
    Worker* const gpu =
        lab.required_exercise().program ? nullptr : open_hardware(arguments_, context_);
    Worker& emulator = context_.open(emulator_choice(arguments_));
    Document document = start_document(arguments_, emulator.device());
    const Result marked = waiting_for(submission, [&](const auto& tick) {
      return mark(submission, arguments_, *context_.course, emulator, tick);
    });
    document.results = {marked};
    output_.print(marked.evidence.output +
                  render_feedback(marked, submission.file, output_.terminal()));
    if (hints_ > 0)
      output_.print(render_hints(exercises::hints_for(lab.required_exercise(), marked), hints_,
                                 output_.terminal()));

    bool finished = true;
    if (gpu != nullptr && marked.status() != Status::fail && !submission.only) {
      finished = place_on_ladder(submission, lab, *gpu, document);
    } else if (marked.status() == Status::skipped) {
      if (marked.skip()->cause == SkipCause::value) throw UsageError("{}", marked.reason());
      throw MachineError("{} cannot be checked here: {}", submission.file, marked.reason());
    }
    const Result& own = document.results.front();
    remember_file(lab, submission.part, submission.file, submission.only ? nullptr : &own);
    if (own.passed() && !submission.only && finished) output_.print("\n" + what_follows(own));
    return conclude(document, output_, context_, finished);
  }

 private:
  std::string what_follows(const Result& passed) const {
    if (std::ranges::all_of(passed.marking.goals, &Goal::met))
      return render_next(known_progress().next_in(*context_.course), *context_.course);
    return output_.terminal().wrap(
        "",
        fmt::format("To reach the goals, add --hint, or see each line's counters with `{}`. Or go "
                    "on, with `gpulab next`.",
                    shell_line({"gpulab", "profile", passed.marking.file})),
        0);
  }

  template <class Work>
  static Result waiting_for(const Submission& submission, Work work) {
    ProgressBar progress(1);
    return work([&] { progress.show(0, submission.file); });
  }

  // A right answer can be so slow that the full size would take minutes, so a small one goes first.
  Result time(const Submission& submission, const LabSpec& lab, const Row& full,
              Worker& gpu) const {
    const auto time_at = [&](const Row& row) {
      return waiting_for(
          submission, [&](const auto& tick) { return gpu.time(submission, row, options_, tick); });
    };
    const auto elements = [&](const Row& row) {
      return static_cast<double>(extent_of(lab.required_exercise().extents, row.params).count());
    };
    const Row small = at_small_size(lab, full);
    Result trial = time_at(small);
    if (trial.status() == Status::fail || small.params == full.params) return trial;

    const double expected_us = trial.microseconds() * elements(full) / elements(small);
    const double patience =
        arguments_.has("--timeout") ? options_.timeout_seconds : patience_seconds;
    if (expected_us <= patience * 1e6) return time_at(full);
    trial.remarks.notes.push_back(
        fmt::format("a launch at {} would take an estimated {}, so that size was not tried; "
                    "--timeout SECONDS allows it",
                    to_string(full.params), format_microseconds(expected_us)));
    return trial;
  }

  // The learner's row stays the first of the document.
  bool place_on_ladder(const Submission& submission, const LabSpec& lab, Worker& gpu,
                       Document& document) {
    auto rows = exercises::ladder_of(lab.sized_for(gpu.device().gpu));
    const Row full{lab.id, learners_variant, lab.problem(rows.front().params)};
    Result timed = time(submission, lab, full, gpu);
    const Result& marked = document.results.front();
    if (timed.status() == Status::skipped) {
      output_.print(output_.terminal().wrap("\nNot timed: ", timed.reason(), 2));
      return true;
    }
    if (marked.status() == Status::skipped) {
      timed.remarks.notes.push_back("no other size was checked, since on the emulator " +
                                    marked.reason());
    }
    timed.marking = marked.marking;
    add_new_findings(timed.evidence.findings, marked.evidence.findings);
    document.device = gpu.device();
    document.results = {timed};

    if (timed.params != full.params) {
      for (Row& row : rows) row = at_small_size(lab, row);
    }
    if (lab.variants.empty() || lab.required_exercise().stands_alone) {
      variants_.clear();
    } else if (variants_.empty() || variants_.front().lab != lab.id ||
               variants_.front().params != rows.front().params) {
      variants_.clear();
      if (timed.time() != nullptr && !run_rows(rows, gpu, options_, variants_)) return false;
    }
    document.results.insert(document.results.end(), variants_.begin(), variants_.end());
    output_.print("\n" + device_heading(document.device) +
                  render_place(document, output_.terminal()));
    return true;
  }

  const Arguments& arguments_;
  Context& context_;
  RunOptions options_;
  Output output_;
  Index hints_ = 0;
  std::vector<Result> variants_;  // Measured once, however often the file is saved.
};

// An editor may replace the file, so that for a moment there is none.
void wait_for_save(const std::string& file, std::filesystem::file_time_type last) {
  for (std::error_code absent; std::filesystem::last_write_time(file, absent) == last || absent;) {
    throw_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
}

std::string exercise_in_hand() {
  const std::string file = progress::read_progress().exercise_in_hand();
  if (file.empty())
    throw UsageError("no exercise has been started; name a file, or begin with `gpulab start LAB`");
  return from_here(file);
}

Ending check(const Arguments& arguments, Context& context) {
  if (!arguments.has("FILE")) {
    Arguments with_file = arguments;
    with_file.options["FILE"] = {exercise_in_hand()};
    const auto course = course_of_file({"check", with_file.value("FILE")}, *context.course);
    const CourseInUse in_use(context, course ? course : context.course);
    return check(with_file, context);
  }
  if (is_course_path(arguments.value("FILE"))) return test_course(arguments, context);
  Check check(arguments, context);
  if (!arguments.has("--watch")) return check.run();

  const std::string file = arguments.value("FILE");
  read_file(file);  // To refuse it now, and not wait for ever.
  for (;;) {
    std::error_code absent;
    const auto saved = std::filesystem::last_write_time(file, absent);
    if (reporting_errors([&] { return check.run(); }) == Ending::interrupted)
      return Ending::interrupted;
    say_aside("\nWaiting for {} to be saved again; Ctrl-C stops.\n\n", file);
    wait_for_save(file, saved);
  }
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "Check your answer to an exercise, and see how good it is",
      .options = with_run_options(
          {{.name = "FILE",
            .help =
                "Your .cu file (default: the last that you started or checked), or a lab's folder"},
           {"--lab", "LAB", "The exercise, in place of the one in the file's header"},
           {"--hint", "N", "Give a hint, or the first N", Takes::optional_value},
           {"--watch", "", "Check again at each save", Takes::nothing}}),
      .takes_lab_params = true,
      .other_params = {"block", "tile", "grid"},  // Those of the header.
      .run = check};
}

}  // namespace gpulab::cli
