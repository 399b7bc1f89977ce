#include <atomic>
#include <future>

#include "cli/device_choice.hpp"
#include "cli/examining.hpp"
#include "cli/output.hpp"
#include "compiler/toolkit.hpp"
#include "core/text.hpp"
#include "exercises/class_folder.hpp"
#include "os/interrupt.hpp"
#include "os/parallel.hpp"
#include "results/formats/grades_csv.hpp"
#include "results/formats/json_writer.hpp"
#include "terminal/layout/progress_bar.hpp"
#include "terminal/views/grades.hpp"

namespace gpulab::cli {
namespace {

using exercises::HandIn;

// Each core takes the next submission, with a worker of its own.
class Grader {
 public:
  Grader(const Arguments& arguments, std::shared_ptr<const Course> course,
         std::vector<HandIn> hand_ins)
      : arguments_(arguments),
        course_(std::move(course)),
        hand_ins_(std::move(hand_ins)),
        results_(hand_ins_.size()) {}

  // False if it was interrupted.
  bool run(std::vector<Result>& results) {
    std::vector<std::future<void>> cores(std::min<std::size_t>(usable_cores(), hand_ins_.size()));
    for (auto& core : cores) core = std::async(std::launch::async, [&] { work(); });

    ProgressBar progress(hand_ins_.size());
    for (auto& core : cores) {
      while (core.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready)
        progress.show(done_, "marking");
      core.get();
    }
    for (auto& result : results_) {
      if (result) results.push_back(std::move(*result));
    }
    return !is_interrupted_;
  }

 private:
  void work() try {
    Worker emulator;
    emulator.open(emulator_choice(arguments_), course_);
    for (std::size_t k = next_++; k < hand_ins_.size() && !is_interrupted_; k = next_++) {
      results_[k].emplace(result_of(hand_ins_[k], emulator)).marking.submission =
          hand_ins_[k].student;
      ++done_;
    }
  } catch (const Interrupted&) {
    is_interrupted_ = true;
  }

  Result result_of(const HandIn& hand_in, Worker& emulator) const {
    Settings overrides;
    if (arguments_.has("--lab")) overrides["lab"] = course_->lab(arguments_.value("--lab")).id;
    Result unmarked{.lab = arguments_.has("--lab") ? overrides["lab"] : "",
                    .variant = learners_variant};
    try {
      if (!hand_in.obstacle.empty()) throw UsageError("{}", hand_in.obstacle);
      return mark(exercises::read_submission(hand_in.file, *course_, overrides), arguments_,
                  *course_, emulator, [&] {
                    if (is_interrupted_) throw Interrupted();
                  });
    } catch (const UsageError& error) {
      unmarked.end_as(Skipped{SkipCause::value, error.what()});
      return unmarked;
    }
  }

  const Arguments& arguments_;
  std::shared_ptr<const Course> course_;
  std::vector<HandIn> hand_ins_;
  std::vector<std::optional<Result>> results_;
  std::atomic<std::size_t> next_ = 0, done_ = 0;
  std::atomic<bool> is_interrupted_ = false;
};

Ending grade(const Arguments& arguments, Context& context) {
  const std::string lab =
      arguments.has("--lab") ? context.course->lab_with_exercise(arguments.value("--lab")).id : "";
  const auto folder = exercises::read_class_folder(arguments.value("DIR"), lab);
  const Output output(arguments);
  toolkit::require_working_nvcc();  // Or no student could be marked.
  if (!folder.other_files.empty()) {
    say_aside("Passed over, since they are not .cu files: {}.\n",
              listed(folder.other_files, "and"));
  }

  Document document = start_document(arguments, open_emulator(arguments, context).device());
  const bool finished = Grader(arguments, context.course, folder.hand_ins).run(document.results);
  if (document.results.empty()) throw Interrupted();
  output.print(render_grades(document.results, output.terminal()));
  if (!arguments.has("--json") && !arguments.has("--csv"))
    output.print("--csv FILE and --json FILE save these rows, with each reason in full.\n");
  output.save_json(results_json(document));
  output.save_csv(grades_csv(document.results));
  if (!finished) throw_interrupted(document);
  return Ending::passed;
}

}  // namespace

Command grade_command() {
  return {
      .name = "grade",
      .summary = "Check every submission in a folder",
      .options = {{.name = "DIR",
                   .help = "With a .cu file or a folder for each student",
                   .required = true},
                  {"--lab", "LAB", "The exercise, whatever the files' headers say"},
                  json_option(),
                  csv_option(),
                  {"--seed", "N", "Seeds the random input; one of your own keeps it private"},
                  {"--timeout", "SECONDS", "The emulator's budget for one problem (default 20)"},
                  strict_option(),
                  {"--device", "DEVICE", "Marks always come from the emulator, so auto or emu"},
                  gpu_option()},
      .run = grade};
}

}  // namespace gpulab::cli
