#include "cli/device_choice.hpp"
#include "cli/learner.hpp"
#include "cli/output.hpp"
#include "cli/running.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "os/interrupt.hpp"
#include "progress/answers.hpp"
#include "quiz/evidence.hpp"
#include "quiz/posing.hpp"
#include "terminal/drawings/figures.hpp"
#include "terminal/layout/table.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::cli {
namespace {

using quiz::Posed;

std::vector<Question> draw_questions(const Arguments& arguments, const Course& course,
                                     std::mt19937_64& random) {
  if (arguments.has("--count") && arguments.has("--all"))
    throw UsageError("choose either --count or --all");
  const Index count = parse_integer("--count", arguments.value("--count", "10"), 1, 10'000);
  const auto answers = arguments.has("--missed") ? progress::read_answers() : progress::Answers{};
  std::vector<Question> questions;
  for (const LabSpec& lab : arguments.has("LAB")
                                ? std::vector{course.lab_or_topic(arguments.value("LAB"))}
                                : course.labs) {
    std::ranges::copy_if(lab.questions, std::back_inserter(questions),
                         [&](const Question& question) {
                           return !arguments.has("--missed") ||
                                  (answers.contains(question.id) && !answers.at(question.id));
                         });
  }
  std::ranges::shuffle(questions, random);
  std::ranges::stable_partition(questions, [&, known = known_progress()](const Question& question) {
    return known.of(course.lab_or_topic(question.topic).id).is_begun();
  });
  if (!arguments.has("--all")) questions.resize(std::min(count, std::ssize(questions)));
  return questions;
}

class Quiz {
 public:
  Quiz(const Arguments& arguments, Context& context) : arguments_(arguments), context_(context) {
    keep([] { progress::read_answers(); });
  }

  // Nothing if the user has had enough.
  std::optional<bool> ask(const Posed& posed, const std::string& heading) {
    const Question& question = posed.question;
    say("\n{}\n{}", terminal_.paint(Style::bold, heading), terminal_.wrap("", question.text, 0));
    for (std::size_t k = 0; k < question.choices.size(); ++k)
      say("{}", terminal_.wrap(fmt::format("  {}) ", letter(k)), question.choices[k], 5));
    const auto given = read_answer(question);
    if (!given) return std::nullopt;

    const bool is_right = *given == static_cast<double>(posed.answer);
    keep([&] { progress::record_answer(question.id, is_right); });
    const std::string right =
        question.choices.empty() ? std::to_string(posed.answer) : letter(posed.answer);
    say("{}", terminal_.wrap(is_right ? terminal_.paint(Style::good, "Right. ")
                                      : terminal_.paint(Style::bad, "No, it is " + right + ". "),
                             question.why, 0));
    if (question.experiment)
      show_experiment(context_.course->lab_or_topic(question.topic), *question.experiment);
    return is_right;
  }

 private:
  static std::string letter(Index place) { return {static_cast<char>('a' + place)}; }

  std::optional<double> read_answer(const Question& question) {
    const std::string wanted =
        question.choices.empty() ? "A number" : "a to " + letter(std::ssize(question.choices) - 1);
    while (const auto line = context_.input().read(wanted + ", or q to stop: ", {})) {
      const std::string typed = lowercase(*line);
      if (typed == "q" || typed == "quit") break;
      if (question.choices.empty() && parse_number(typed)) return parse_number(typed);
      for (Index k = 0; k < std::ssize(question.choices); ++k) {
        if (typed == letter(k) || typed == letter(k) + ")") return k;
      }
      say("That is not {}.\n", question.choices.empty() ? "a number" : "one of the letters");
    }
    return std::nullopt;
  }

  void keep(const std::function<void()>& use_file) try {
    if (is_saving_) use_file();
  } catch (const UsageError& error) {
    is_saving_ = false;
    say_aside("Your answers will not be saved: {}. Nothing there was changed.\n", error.what());
  }

  void show_experiment(const LabSpec& lab, const Claim& claim) {
    Worker* const gpu = claim.prefers_gpu() ? open_hardware(arguments_, context_) : nullptr;
    Worker& worker = gpu != nullptr ? *gpu : context_.open(emulator_choice({}));
    const auto rows = quiz::rows_for(lab.sized_for(worker.device().gpu), claim, gpu != nullptr);

    std::vector<Result> results;
    if (!run_rows(rows, worker, {}, results)) throw Interrupted();
    for (const Result& result : results) {
      if (!result.passed())
        return say("{}", terminal_.wrap("The experiment cannot run here: ", result.reason(), 2));
    }

    const quiz::Weighing weighing = quiz::weigh(claim, results);
    Definitions entries;
    for (std::size_t k = 0; k < rows.size(); ++k) {
      const double figure = weighing.figures[k];
      entries.emplace_back(claim.rows[k],
                           claim.quantity() == Quantity::time ? format_microseconds(figure)
                           : figure == std::floor(figure)     ? exact_text(figure)
                                                              : fmt::format("{:.3g}", figure));
    }
    const std::string caption =
        fmt::format("{} in {}, {}", words_of_id(claim.figure), lab.id,
                    gpu != nullptr        ? "measured on the " + gpu->device().gpu.name
                    : claim.prefers_gpu() ? "as the emulator estimates it"
                                          : "from the emulator");
    say("{}{}", terminal_.wrap("The experiment: ", caption, 2),
        render_definitions(entries, terminal_));
    if (!weighing.supports_answer)
      say("On this machine the experiment does not confirm the answer. Trust what you measure.\n");
  }

  const Arguments& arguments_;
  Context& context_;
  Terminal terminal_ = Terminal::of(stdout);
  bool is_saving_ = true;
};

Ending run_quiz(const Arguments& arguments, Context& context) {
  require_known_device(arguments);
  std::mt19937_64 random(arguments.has("--seed") ? run_options(arguments).seed
                                                 : std::random_device{}());
  const auto questions = draw_questions(arguments, *context.course, random);
  if (questions.empty()) {
    say("There is no question {}.\n",
        arguments.has("--missed") ? "that you last answered wrongly" : "about this");
    return Ending::passed;
  }

  Quiz quiz(arguments, context);
  int asked = 0;
  int right = 0;
  for (const Question& question : questions) {
    const auto is_right =
        quiz.ask(quiz::pose(question, random),
                 fmt::format("{} of {}: {}", asked + 1, questions.size(), question.topic));
    if (!is_right) break;
    ++asked;
    right += *is_right ? 1 : 0;
  }
  if (asked == 0) return Ending::passed;
  say("\n{} of {} right.{}\n", right, asked,
      right < asked ? " `gpulab quiz --missed` asks the others again." : "");
  return Ending::passed;
}

}  // namespace

Command quiz_command() {
  return {.name = "quiz",
          .summary = "Predict, and then see the experiment",
          .options = {{.name = "LAB", .help = "Ask only about this lab"},
                      {"--count", "N", "How many questions (default 10)"},
                      {"--all", "", "Ask them all", Takes::nothing},
                      {"--missed", "", "Only those that you last answered wrongly", Takes::nothing},
                      {"--seed", "N", "Draw the same questions and numbers each time"},
                      device_option()},
          .run = run_quiz};
}

}  // namespace gpulab::cli
