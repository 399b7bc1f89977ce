#include "cli/context.hpp"
#include "cli/learner.hpp"
#include "cli/output.hpp"
#include "json/json.hpp"
#include "progress/answers.hpp"
#include "results/formats/json_writer.hpp"
#include "terminal/layout/table.hpp"

namespace gpulab::cli {
namespace {

struct Score {
  int answered = 0;
  int right = 0;
};

Score score_in(const LabSpec& lab, const progress::Answers& answers) {
  Score score;
  for (const Question& question : lab.questions) {
    if (!answers.contains(question.id)) continue;
    ++score.answered;
    score.right += answers.at(question.id) ? 1 : 0;
  }
  return score;
}

std::string exercise_text(const LabSpec& lab, const progress::LabProgress& own) {
  if (!lab.exercise) return "";
  if (!own.open_part(lab)) return own.goals_met ? "solved" : "solved, with a goal left";
  if (!own.solved.empty())
    return fmt::format("{} of {} solved", own.solved.size(), lab.exercise->parts.size());
  return own.files.empty() ? "-" : "started";
}

Ending show_progress(const Arguments& arguments, Context& context) {
  const Output output(arguments);
  const progress::Progress all = progress::read_progress();
  const progress::Answers answers = progress::read_answers();
  std::vector<Column> columns{{"lab"}, {"lesson"}, {"experiment"}, {"exercise"}, {"quiz"}};
  Json labs = Json::array();
  for (const LabSpec& lab : context.course->labs) {
    const progress::LabProgress own = all.of(lab.id);
    const Score score = score_in(lab, answers);
    columns[0].cells.push_back(
        output.terminal().paint(lab.id == all.lab ? Style::bold : Style::plain, lab.id));
    columns[1].cells.emplace_back(own.read ? "read" : "-");
    columns[2].cells.emplace_back(own.run ? "run" : lab.can_run() ? "-" : "");
    columns[3].cells.push_back(exercise_text(lab, own));
    columns[4].cells.push_back(
        score.answered > 0 ? fmt::format("{} right, of {} answered", score.right, score.answered)
        : lab.questions.empty() ? ""
                                : "-");
    labs += {{"id", lab.id},
             {"read", own.read},
             {"run", own.run},
             {"solved", lab.exercise ? Json(!own.open_part(lab)) : Json()},
             {"goals_met", lab.exercise ? Json(own.goals_met) : Json()},
             {"questions", lab.questions.size()},
             {"answered", score.answered},
             {"right", score.right}};
  }

  const auto next = all.next_in(*context.course);
  output.print(render_table(columns, output.terminal()) + "\n" +
               render_next(next, *context.course) +
               "`gpulab report --draft` begins a report on your last lab.\n");
  output.save_json(
      stamped_json({{"labs", labs},
                    {"exercise", all.exercise.empty() ? Json() : Json(all.exercise)},
                    {"next", next ? Json{{"lab", next->lab->id},
                                         {"step", next->step},
                                         {"command", command_for(*next, *context.course)}}
                                  : Json()}}));
  return Ending::passed;
}

Ending show_next(const Arguments& /*arguments*/, Context& context) {
  const auto next = progress::read_progress().next_in(*context.course);
  if (next)
    say("{}", Terminal::of(stdout).wrap(next->lab->title + ". ", next->lab->opening_question(), 0));
  say("{}", render_next(next, *context.course));
  return Ending::passed;
}

}  // namespace

Command progress_command() {
  return {.name = "progress",
          .summary = "What you have read, run, solved and answered",
          .options = {json_option()},
          .run = show_progress};
}

Command next_command() {
  return {.name = "next", .summary = "The next step of the course", .run = show_next};
}

}  // namespace gpulab::cli
