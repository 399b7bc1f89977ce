#include "core/text.hpp"
#include "json/json.hpp"
#include "os/files.hpp"
#include "support/bench.hpp"
#include "support/cli.hpp"
#include "support/schema.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab::test {
namespace {

using testing::ContainsRegex;

class RunCommand : public DeviceTest {
 protected:
  static CommandRun run_lab(const std::string& arguments) {
    return run("run " + arguments + device_flag());
  }

  TemporaryFolder folder_;
  std::string json_ = folder_.path() / "out.json";
};

TEST_P(RunCommand, PrintsATableAndSavesJsonAndCsv) {
  const std::string csv = folder_.path() / "out.csv";
  const CommandRun outcome = run_lab(fmt::format("matmul --n 64 --json {} --csv {}", json_, csv));
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, ContainsRegex("register-blocked +pass"));
  for (const std::string& line : lines_of(outcome.out)) EXPECT_LE(display_width(line), 100) << line;

  EXPECT_TRUE(matches_schema(read_file(json_)));
  const Json document = Json::parse(read_file(json_));
  EXPECT_EQ(document["results"][2]["params"], Json::parse(R"({"n":64,"m":64,"k":64,"tile":32})"));
  EXPECT_EQ(document["sources"]["matmul/tiled.cu"], read_file("src/kernels/matmul/tiled.cu"));
  EXPECT_EQ(lines_of(read_file(csv)).size(), document["results"].size() + 1);
}

TEST_P(RunCommand, SkipsOnlyTheVariantThatCannotTakeAValue) {
  const CommandRun outcome = run_lab("reduction --n 1025 --block 96");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, ContainsRegex("sequential +skip"));
  EXPECT_THAT(outcome.out, ContainsRegex("tuned +pass"));
  EXPECT_THAT(outcome.out, HasSubstr("power of two"));
  EXPECT_EQ(run_lab("reduction --n 1025 --block 96 --variant sequential").code, 2);
}

TEST_P(RunCommand, RefusesASizePastTheMemoryInOneLine) {
  const CommandRun outcome = run_lab("reduction --n 2^39");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(lines_of(outcome.err).size(), 1);
  EXPECT_THAT(outcome.err, HasSubstr("needs 4.00 TiB of memory"));
}

TEST_P(RunCommand, KeepsTheFinishedRowsWhenInterrupted) {
  const CommandRun outcome = shell(fmt::format(
      "timeout --preserve-status --signal INT 6 gpulab run reduction --variant atomic --n "
      "2^20:2^21:+128 --json {}{}",
      json_, device_flag()));
  EXPECT_EQ(outcome.code, 130);
  EXPECT_THAT(outcome.out, ContainsRegex("atomic +pass"));
  EXPECT_TRUE(matches_schema(read_file(json_)));
}

TEST_P(RunCommand, OutlivesAWorkerThatIsKilled) {
  const CommandRun outcome = shell(fmt::format(
      "gpulab run reduction --variant atomic --n 2^20:2^21:+128{} & front=$!\n"
      "sleep 4; kill -KILL $(cat /proc/$front/task/$front/children); sleep 4; kill $front; wait",
      device_flag()));
  EXPECT_THAT(outcome.out, ContainsRegex("ended unexpectedly \\(Killed\\).*atomic +pass"));
}

INSTANTIATE_TEST_SUITE_P(, RunCommand, each_device(), device_name);

// An index of 32 bits would wrap here.
TEST_F(OnGpu, ReducesMoreThanFourBillionElementsOrRefusesForMemory) {
  const CommandRun outcome =
      run("run reduction --n 4294967301 --variant shuffle,grid-stride,tuned,cub");
  EXPECT_TRUE(outcome.code == 0 || outcome.err.find("of memory") != std::string::npos)
      << outcome.out << outcome.err;
}

}  // namespace
}  // namespace gpulab::test
