#include "labs/registry.hpp"
#include "quiz/evidence.hpp"
#include "report/terminal.hpp"
#include "support/bench.hpp"
#include "support/folder.hpp"
#include "support/pseudo_terminal.hpp"

namespace gpulab::test {
namespace {

void expect_experiments_to_support_their_answers(DeviceKind kind) {
  Workbench bench(open(kind));
  std::mt19937_64 random(1);
  int experiments = 0;
  for (const quiz::Question& blank : quiz::all_questions()) {
    if (!blank.experiment || quiz::needs_gpu(blank) != (kind == DeviceKind::cuda)) continue;
    ASSERT_TRUE(!blank.draws.empty() || blank.experiment->at_least || blank.experiment->at_most)
        << blank.id;
    ++experiments;
    for (int draw = 0; draw < (blank.draws.empty() ? 1 : 8); ++draw) {
      const quiz::Question question = quiz::pose(blank, random).question;
      std::vector<Result> results;
      for (const Row& row : quiz::rows_for(question)) {
        results.push_back(bench.run(row, labs::drivers().at(row.lab), {}));
        ASSERT_EQ(results.back().status, Status::pass) << question.id << *results.back().reason;
      }
      const quiz::Evidence evidence = quiz::weigh(question, results);
      EXPECT_TRUE(evidence.supports_answer)
          << question.text << testing::PrintToString(evidence.figures);
    }
  }
  EXPECT_GE(experiments, 10);
}

TEST(Questions, AreBorneOutOnEmulator) {
  expect_experiments_to_support_their_answers(DeviceKind::emulator);
}

TEST(Questions, AreBorneOutOnGpu) {
  if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  expect_experiments_to_support_their_answers(DeviceKind::cuda);
}

TEST(Questions, CoverEveryTopicAndDrawFreshNumbers) {
  const auto& questions = quiz::all_questions();
  for (const LabSpec& lab : built_in_catalogue().labs) {
    for (const std::string& topic : lab.topics)
      EXPECT_GE(std::ranges::count(questions, topic, &quiz::Question::topic), 1) << topic;
  }
  std::mt19937_64 random(1);
  for (const quiz::Question& question : questions) {
    EXPECT_EQ(std::ranges::count(questions, question.id, &quiz::Question::id), 1);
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
              Says(fmt::format("1 of {}:", quiz::all_questions().size())));
}

TEST_F(Quiz, ReportsAndKeepsAFileThatIsDamagedOrTooNew) {
  for (const char* content : {R"({"schema": 1, "last_ans)", R"({"schema": 2})", "[]"}) {
    put(progress_, content);
    const Outcome outcome = shell("echo a | gpulab quiz scan");
    EXPECT_EQ(outcome.code, 0);
    EXPECT_THAT(outcome.err, testing::AllOf(Says("will not be saved"), Says("quiz.json")));
    EXPECT_EQ(read_file(at(progress_)), content);
  }
}

}  // namespace
}  // namespace gpulab::test
