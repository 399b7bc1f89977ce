#include "core/text.hpp"
#include "support/bench.hpp"
#include "support/cli.hpp"
#include "terminal/layout/markdown.hpp"

namespace gpulab::test {
namespace {

class Lesson : public LabTest {
 protected:
  static const LabSpec& lab() { return built_in_course().lab(GetParam()); }

  static void expect_its_commands_to_work(const std::string& device) {
    int commands = 0;
    for (const std::string& line : lines_of(lab().lesson)) {
      if (!line.starts_with("gpulab ")) continue;
      const bool runs = line.starts_with("gpulab run");
      const CommandRun outcome = shell(runs ? fmt::format("{} --device {}", line, device) : line);
      EXPECT_EQ(outcome.code, 0) << line << "\n" << outcome.out << outcome.err;
      ++commands;
    }
    EXPECT_GE(commands, 2);
  }
};

TEST_P(Lesson, WorksOnEmulator) { expect_its_commands_to_work("emu"); }

TEST_P(Lesson, WorksOnGpu) {
  if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  expect_its_commands_to_work("cuda");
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

}  // namespace
}  // namespace gpulab::test
