#include "cli/course_test.hpp"

#include "cli/course_choice.hpp"
#include "cli/device_choice.hpp"
#include "cli/examining.hpp"
#include "core/text.hpp"
#include "course/formats/lab_folder.hpp"
#include "exercises/problems.hpp"
#include "os/interrupt.hpp"
#include "results/formats/grades_csv.hpp"
#include "results/formats/json_writer.hpp"
#include "runner/recipe/reference.hpp"
#include "teaching/new_lab.hpp"
#include "teaching/wrong_answers.hpp"
#include "terminal/views/feedback.hpp"

namespace gpulab::cli {
namespace {

class LabTest {
 public:
  LabTest(const LabSpec& lab, const Arguments& arguments, Context& context, const Output& output,
          Document& document)
      : lab_(lab), arguments_(arguments), context_(context), output_(output), document_(document) {}

  bool passes() try {
    output_.print(output_.terminal().paint(Style::bold, lab_.id) + "\n");
    if (lab_.recipe) reference_of(*lab_.recipe);
    for (std::size_t k = 0; lab_.exercise && k < lab_.exercise->parts.size(); ++k) {
      if (!test_solution(k)) return false;
      test_starter(k);
    }
    if (!lab_.exercise)
      report(!lab_.variants.empty(), "there is no starter.cu, so it has no exercise");
    test_variants();
    // The reference runs in this process now, so it must have run without a crash in the worker.
    if (lab_.recipe && has_passed_) test_wrong_answers();
    return has_passed_;
  } catch (const LabError& error) {
    return report(false, error.what());
  }

 private:
  bool report(bool is_good, const std::string& text) {
    const Terminal& terminal = output_.terminal();
    output_.print(terminal.wrap_with_log(
        is_good ? terminal.paint(Style::good, "  ok    ") : terminal.paint(Style::bad, "  FAIL  "),
        text, 8));
    has_passed_ = has_passed_ && is_good;
    return is_good;
  }

  std::string path_of(std::string_view stem, std::size_t part) const {
    return LabFolder{lab_.folder}.path_of(part_file(stem, part));
  }

  const Result& marked(const std::string& file) {
    const auto submission = exercises::read_submission(file, *context_.course, {{"lab", lab_.id}});
    return document_.results.emplace_back(mark(submission, arguments_, *context_.course,
                                               context_.open(emulator_choice(arguments_)), [] {}));
  }

  bool test_solution(std::size_t part) {
    const std::string file = path_of("solution", part);
    if (part > 0 && !std::filesystem::exists(file)) return true;  // The first serves for it too.
    if (lab_.required_exercise().parts[part].solution.empty())
      return report(false,
                    "there is no " + file + "; only the teacher's copy of a lab can be tested");
    const Result& result = marked(file);
    if (result.skip() != nullptr) {
      const bool may_be_reference =
          lab_.recipe && result.reason().find("ended unexpectedly") != std::string::npos;
      return report(false, result.reason() +
                               (may_be_reference ? "; look for a mistake in reference.cpp" : ""));
    }
    if (result.passed() && missed_goals(result).empty())
      return report(
          true, file + " passes" + (result.marking.goals.empty() ? "" : ", and meets every goal"));
    report(false, file + (result.passed() ? " misses a goal" : " fails"));
    output_.print("\n" + render_feedback(result, file, output_.terminal()) + "\n");
    if (lab_.recipe && !result.passed()) {
      output_.print(
          output_.terminal().wrap("",
                                  "If the solution is right, look at reference.cpp; at the block "
                                  "in the solution's first line; and in lab.json at the order of "
                                  "the arguments, and for a buffer that needs \"starts\": 0.",
                                  0));
    }
    return result.passed();
  }

  // One that is only slow is a fair task too.
  void test_starter(std::size_t part) {
    const std::string file = path_of("starter", part);
    if (lab_.required_exercise().parts[part].starter.find(teaching::task_placeholder) !=
        std::string::npos)
      output_.print("  note  " + file + " does not state the task yet\n");
    const Result& result = marked(file);
    if (result.passed()) {
      const std::string missed = missed_goals(result);
      report(!missed.empty(), missed.empty()
                                  ? file + " passes with every goal, so there is nothing to do"
                                  : file + " is right, but misses " + missed);
      return;
    }
    const bool is_fit = result.failure() != nullptr &&
                        result.failure()->cause != FailCause::does_not_compile &&
                        result.failure()->cause != FailCause::does_not_fit;
    report(is_fit, is_fit ? file + " compiles and fails" : result.reason());
  }

  void test_variants() {
    for (const VariantSpec& variant : lab_.variants) {
      if (!variant.emulable) continue;
      const std::size_t first = document_.results.size();
      if (!run_rows(plan(lab_, {.variants = {variant.id}}, Scale::small),
                    context_.open(emulator_choice(arguments_)), run_options(arguments_),
                    document_.results))
        throw Interrupted();
      const auto rows = std::span(document_.results).subspan(first);
      const auto wrong = std::ranges::find(rows, false, &Result::passed);
      report(wrong == rows.end(),
             "the variant " + variant.id +
                 (wrong == rows.end() ? " passes" : " does not pass: " + short_reason(*wrong)));
    }
  }

  void test_wrong_answers() {
    const Params problem = lab_.exercise
                               ? exercises::small_problem(lab_, lab_.exercise->goals_at)
                               : lab_.problem(plan(lab_, {}, Scale::small).front().params);
    for (const auto& [what, passes_in] : teaching::try_wrong_answers(lab_, problem)) {
      report(passes_in.empty(),
             passes_in.empty()
                 ? what + " fails"
                 : fmt::format("{} passes; in {}, look at the tolerance of buffers.{} and the "
                               "range of the inputs",
                               what, LabFolder{lab_.folder}.path_of(lab_file), passes_in));
    }
  }

  const LabSpec& lab_;
  const Arguments& arguments_;
  Context& context_;
  const Output& output_;
  Document& document_;
  bool has_passed_ = true;
};

}  // namespace

Ending test_course(const Arguments& given, Context& context) {
  Arguments arguments = given;
  arguments.options["--labs"] = given.values("FILE");
  const CourseInUse in_use(context, choose_course({"--labs", given.value("FILE")}));
  const Output output(arguments);
  Document document = start_document(arguments, context.open(emulator_choice(arguments)).device());

  bool has_passed = true;
  for (const LabSpec& lab : context.course->labs) {
    if (lab.folder.empty()) {
      output.print(lab.id + " is built in, and needs no test\n");
    } else if (!LabTest(lab, arguments, context, output, document).passes()) {
      has_passed = false;
    }
  }
  output.save_json(results_json(document));
  return has_passed ? Ending::passed : Ending::failed;
}

}  // namespace gpulab::cli
