#include "cli/device_choice.hpp"
#include "cli/grading/grader.hpp"
#include "cli/grading/returns.hpp"
#include "cli/running.hpp"
#include "compiler/toolkit.hpp"
#include "core/groups.hpp"
#include "core/text.hpp"
#include "results/formats/grades_csv.hpp"
#include "results/formats/json_writer.hpp"
#include "runner/recipe/reference.hpp"
#include "teaching/similarity.hpp"
#include "terminal/views/grades.hpp"

namespace gpulab::cli {
namespace {

using teaching::ClassDownload;

// Empty where each file's header is to say.
std::string lab_to_mark(const Arguments& arguments, const Course& course) {
  if (!arguments.has("--lab") && course.labs.size() > 1) return "";
  const LabSpec& lab = course.lab_with_exercise(arguments.value("--lab", course.labs.front().id));
  if (lab.recipe) reference_of(*lab.recipe);  // Or no student could be marked.
  if (lab.required_exercise().program && !arguments.has("--run-programs")) {
    throw UsageError(
        "the answers to {} are whole programs, so marking them runs the students' host code; "
        "--run-programs allows that, in a sandbox",
        lab.id);
  }
  return lab.id;
}

bool has_sandbox(const Arguments& arguments) {
  const auto obstacle = toolkit::obstacle_to_sandbox();
  if (!obstacle) return true;
  toolkit::require_working_nvcc();
  if (arguments.has("--run-programs")) {
    throw MachineError(
        "--run-programs needs bubblewrap, which does not work here ({}); on Debian or Ubuntu, "
        "`sudo apt-get install bubblewrap`",
        *obstacle);
  }
  say_aside("Compiling with no sandbox, since bubblewrap does not work here ({}).\n", *obstacle);
  return false;
}

// Gives sentences for the teacher.
std::vector<std::string> flag_copies(std::vector<Result>& results, const Course& course) {
  std::vector<Result*> with_source;
  for (Result& result : results) {
    if (result.code.sources.contains(result.marking.file)) with_source.push_back(&result);
  }
  std::vector<std::string> notes;
  for (const auto& rows : grouped_by(with_source, &Result::lab)) {
    std::vector<std::string> sources;
    for (const Result* row : rows)
      sources.push_back(row->code.sources.at(row->marking.file).text());
    const auto found =
        teaching::find_similarities(sources, course.lab(rows[0]->lab).required_exercise());
    for (std::size_t k = 0; k < rows.size(); ++k) {
      for (const std::size_t other : found.like[k]) {
        rows[k]->marking.similar_to.push_back(
            other == rows.size() ? "solution" : rows[other]->marking.submission.value_or(""));
      }
    }
    if (found.natural > 1) {
      notes.push_back(
          fmt::format("{} answers to {} are alike, but the task has one natural answer, so they "
                      "are not flagged as similar.",
                      found.natural, rows[0]->lab));
    }
  }
  if (std::ranges::any_of(results,
                          [](const Result& row) { return !row.marking.similar_to.empty(); }))
    notes.emplace_back(
        "'Similar' is a reason to read both files. It proves nothing, and changes no mark.");
  return notes;
}

Ending grade(const Arguments& arguments, Context& context) {
  const std::string lab = lab_to_mark(arguments, *context.course);
  const Output output(arguments);
  Returns returns(arguments, lab);
  const ClassDownload download(arguments.value("DIR"), lab,
                               returns.is_for_one_student() ? ClassDownload::Holds::one_student
                                                            : ClassDownload::Holds::a_class);
  const bool is_sandboxed = has_sandbox(arguments);
  if (!download.other_files().empty())
    say_aside("Ignored, since they are not .cu files: {}.\n",
              listed(download.other_files(), "and"));

  Document document = start_document(arguments, open_emulator(arguments, context).device());
  Grading grading = mark_class(download, arguments, context.course, is_sandboxed);
  document.results = std::move(grading.results);
  if (document.results.empty()) throw Interrupted();

  // Half a class would list the other half as missing.
  std::vector<std::string> notes;
  const auto add_notes = [&](const std::vector<std::string>& more) {
    notes.insert(notes.end(), more.begin(), more.end());
  };
  if (grading.is_finished) {
    add_notes(flag_copies(document.results, *context.course));
    add_notes(returns.fill_in_roster(document.results));
  }
  output.print(render_grades(document.results, output.terminal()));
  output.save_json(results_json(document));
  output.save_csv(grades_csv(document.results));
  if (!grading.is_finished) throw_interrupted(document);

  add_notes(returns.write(document.results, notes));
  if (grading.reused > 0)
    notes.push_back(
        fmt::format("{} of {} had not changed since an earlier run, and were not marked again.",
                    grading.reused, document.results.size()));
  if (!arguments.has("--json") && !arguments.has("--csv"))
    notes.emplace_back("--csv FILE and --json FILE save these rows, with each reason in full.");
  for (const std::string& note : notes)
    print_to(output.takes_standard_output() ? stderr : stdout, output.terminal().wrap("", note, 2));
  return Ending::passed;
}

}  // namespace

Command grade_command() {
  return {
      .name = "grade",
      .summary = "For teachers: mark a class",
      .options = {{.name = "DIR",
                   .help =
                       "A download from Moodle, Canvas or Blackboard, or a folder of submissions",
                   .required = true},
                  {"--lab", "LAB", "The exercise, whatever the files' headers say"},
                  {"--roster", "FILE",
                   "The gradebook's CSV; FILE-marked.csv is a copy with the marks"},
                  {"--column", "NAME", "The roster's column for the marks, if it has several"},
                  {"--feedback", "DIR", "Write a page for each student, and one on the class"},
                  {"--gradescope", "FILE",
                   "Write results.json for one student, or a folder of them for a class"},
                  {"--run-programs", "", "Allow students' whole programs to run, in a sandbox",
                   Takes::nothing},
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
