#include <set>
#include "labs/registry.hpp"
#include "quiz/evidence.hpp"
#include "quiz/posing.hpp"
#include "support/bench.hpp"
#include "support/folder.hpp"
#include "support/pseudo_terminal.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab::test {
namespace {

std::vector<Question> all_questions() {
  std::vector<Question> questions;
  for (const LabSpec& lab : built_in_course().labs)
    questions.insert(questions.end(), lab.questions.begin(), lab.questions.end());
  return questions;
}

void expect_support(Workbench& bench, const LabSpec& lab, const Question& posed, DeviceKind kind) {
  const Claim claim = posed.experiment.value_or(Claim{});
  ASSERT_TRUE(claim.at_least || claim.at_most) << posed.id;
  std::vector<Result> results;
  for (const Row& row : quiz::rows_for(lab, claim, kind == DeviceKind::cuda)) {
    results.push_back(bench.run(row, {}));
    ASSERT_EQ(results.back().status(), Status::pass) << posed.id << results.back().reason();
  }
  const quiz::Weighing weighing = quiz::weigh(claim, results);
  EXPECT_TRUE(weighing.supports_answer) << posed.text << testing::PrintToString(weighing.figures);
}

void expect_experiments_to_support_their_answers(DeviceKind kind,
                                                 const std::string& model = "h100") {
  Workbench bench(built_in_course(), labs::drivers(), open(kind, model));
  std::mt19937_64 random(1);
  int experiments = 0;
  for (const Question& blank : all_questions()) {
    const LabSpec& lab = built_in_course().lab_or_topic(blank.topic);
    if (!blank.experiment || (kind == DeviceKind::cuda && !blank.experiment->prefers_gpu()))
      continue;
    // Another test may be using the CPU.
    if (kind == DeviceKind::emulator && std::ranges::count(blank.experiment->rows, "cpu") > 0)
      continue;
    ++experiments;
    for (int draw = 0; draw < (blank.draws.empty() ? 1 : 8); ++draw)
      expect_support(bench, lab, quiz::pose(blank, random).question, kind);
  }
  EXPECT_GE(experiments, 10);
}

using QuestionsOnModel = testing::TestWithParam<std::string>;

TEST_P(QuestionsOnModel, AreBorneOut) {
  expect_experiments_to_support_their_answers(DeviceKind::emulator, GetParam());
}

INSTANTIATE_TEST_SUITE_P(, QuestionsOnModel, testing::Values("h100"), lab_name);
INSTANTIATE_TEST_SUITE_P(Thorough, QuestionsOnModel, testing::Values("t4", "rtx3050"), lab_name);

TEST(Questions, AreBorneOutOnGpu) {
  if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  expect_experiments_to_support_their_answers(DeviceKind::cuda);
}

TEST(Questions, CoverEveryTopicAndDrawFreshNumbers) {
  const auto questions = all_questions();
  for (const Json& written : Json::parse(read_file("quiz/questions.json")))
    EXPECT_EQ(std::ranges::count(questions, written["id"].get<std::string>(), &Question::id), 1)
        << written["id"];
  for (const LabSpec& lab : built_in_course().labs) {
    for (const std::string& topic : lab.topics)
      EXPECT_GE(std::ranges::count(questions, topic, &Question::topic), 1) << topic;
  }
  std::mt19937_64 random(1);
  for (const Question& question : questions) {
    EXPECT_EQ(std::ranges::count(questions, question.id, &Question::id), 1);
    std::set<Index> answers;
    for (int draw = 0; draw < 20; ++draw) {
      const quiz::Posed posed = quiz::pose(question, random);
      answers.insert(posed.answer);
      EXPECT_THAT(posed.question.text + posed.question.why, Not(HasSubstr("{")));
    }
    EXPECT_GT(answers.size(), 1) << question.id;
  }
}

class Quiz : public InFolder {
 protected:
  const std::string progress_ = ".local/state/gpulab/quiz.json";
};

TEST_F(Quiz, AsksAgainOnlyWhatWasLastMissed) {
  const auto answer = [&](std::vector<std::string> arguments, const std::string& choice) {
    PseudoTerminal terminal(at(""), std::move(arguments));
    const std::string asked = terminal.wait_for_prompt("q to stop: ");
    terminal.type("what?\n");
    terminal.wait_for("That is not one of the letters.");
    terminal.wait_for_prompt("q to stop: ");
    terminal.type(asked.substr(asked.find(choice) - 3, 1) + "\n");
    const std::string told = terminal.wait_for(" right.");
    for (const std::string& line : lines_of(fmt::format("{}\n{}", asked, told)))
      EXPECT_LE(display_width(line), 80) << line;
    EXPECT_EQ(terminal.exit_code(), 0);
    return asked + told;
  };
  const std::string wrong = answer({"quiz", "particles"}, "They need the same");
  EXPECT_THAT(wrong, testing::AllOf(Says("No, it is"), Says("update layout=soa 12288")));
  EXPECT_THAT(answer({"quiz", "--missed"}, "An array for each field"),
              testing::AllOf(Says("1 of 1: soa-aos"), Says("Right.")));
  EXPECT_THAT(shell("XDG_STATE_HOME=$PWD gpulab quiz --missed").out, Says("no question"));
}

TEST_F(Quiz, DrawsTenUnlessToldOtherwise) {
  EXPECT_THAT(run("quiz </dev/null").out, Says("1 of 10:"));
  EXPECT_THAT(run("quiz --count 3 </dev/null").out, Says("1 of 3:"));
  EXPECT_THAT(run("quiz --all </dev/null").out,
              Says(fmt::format("1 of {}:", all_questions().size())));
}

TEST_F(Quiz, ReportsAndKeepsAFileThatIsDamagedOrTooNew) {
  for (const char* content : {R"({"schema": 1, "last_ans)", R"({"schema": 2})", "[]"}) {
    put(progress_, content);
    const CommandRun outcome = shell("echo a | gpulab quiz scan");
    EXPECT_EQ(outcome.code, 0);
    EXPECT_THAT(outcome.err, testing::AllOf(Says("will not be saved"), Says("quiz.json")));
    EXPECT_EQ(read_file(at(progress_)), content);
  }
}

}  // namespace
}  // namespace gpulab::test
