#include <utility>

#include "core/text.hpp"
#include "support/bench.hpp"
#include "support/cli.hpp"
#include "terminal/layout/markdown.hpp"

namespace gpulab::test {
namespace {

class Lesson : public LabTest {
 protected:
  static const LabSpec& lab() { return built_in_course().lab(GetParam()); }

  static std::vector<std::string> commands() {
    std::vector<std::string> lines = lines_of(lab().lesson);
    std::erase_if(lines, [](const std::string& line) { return !line.starts_with("gpulab "); });
    EXPECT_GE(lines.size(), 2);
    return lines;
  }

  static bool is_a_run(const std::string& command) { return command.starts_with("gpulab run"); }

  static void expect_to_work(const std::string& command, const std::string& device) {
    const CommandRun outcome = shell(is_a_run(command) ? command + " --device " + device : command);
    EXPECT_EQ(outcome.code, 0) << command << "\n" << outcome.out << outcome.err;
  }
};

// Of the later runs, this shows only that they are valid: bad input ends before a GPU is missed.
TEST_P(Lesson, BeginsWellOnEmulator) {
  bool has_run = false;
  for (const std::string& command : commands()) {
    if (!is_a_run(command) || !std::exchange(has_run, true)) {
      expect_to_work(command, "emu");
      continue;
    }
    const CommandRun outcome = shell("CUDA_VISIBLE_DEVICES=-1 " + command + " --device cuda");
    EXPECT_EQ(outcome.code, 3) << command << "\n" << outcome.err;
  }
}

TEST_P(Lesson, WorksOnGpu) {
  if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  for (const std::string& command : commands()) expect_to_work(command, "cuda");
}

TEST_P(Lesson, FitsEightyColumns) {
  for (const std::string& line : lines_of(render_markdown(lab().lesson, {80, false})))
    EXPECT_LE(display_width(line), 80) << line;
}

TEST_P(Lesson, OpensForEachOfItsTopics) {
  for (const std::string& topic : lab().topics) {
    EXPECT_THAT(run("explain " + topic).out, testing::StartsWith(lab().title)) << topic;
  }
}

INSTANTIATE_TEST_SUITE_P(, Lesson, each_lesson(), lab_name);

class WholeLesson : public Lesson {};

TEST_P(WholeLesson, WorksOnEmulator) {
  for (const std::string& command : commands()) expect_to_work(command, "emu");
}

INSTANTIATE_TEST_SUITE_P(Thorough, WholeLesson, each_lesson(), lab_name);

}  // namespace
}  // namespace gpulab::test
