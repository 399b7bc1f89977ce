#include "core/text.hpp"
#include "support/cli.hpp"

namespace gpulab::test {
namespace {

TEST(BadInput, GetsOneLineThatNamesTheCauseAndExitCodeTwo) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"run reduce", "did you mean 'reduction'?"},
      {"run zzz", "gpulab list"},
      {"rnu reduction", "did you mean 'run'?"},
      {"run", "LAB"},
      {"run reduction --block 0", "--block 0 is out of range; it goes from 2 to 1024"},
      {"run reduction --block 2048", "more than the 1024 threads"},
      {"run reduction --n -5", "--n -5 is out of range"},
      {"run reduction --n 1e30", "--n 1e30 is out of range"},
      {"run reduction --n 2.5", "not a whole number"},
      {"run reduction --n many", "'many' is not a number"},
      {"run reduction --op avg", "sum, min or max"},
      {"run transpose --tile 7", "choose 8, 16, 32 or 64"},
      {"run reduction --tile 16", "reduction has no parameter --tile"},
      {"run reduction --blok 64", "did you mean '--block'?"},
      {"run reduction --variant tunde", "did you mean 'tuned'?"},
      {"run reduction --json /nowhere/out.json", "cannot write /nowhere/out.json"},
      {"run reduction --json mine.cu", "must end in .json"},
      {"run reduction --json - --csv -", "cannot both"},
      {"run reduction --cache hot", "neither cold nor warm"},
      {"run reduction --timeout 0", "--timeout 0"},
      {"run reduction --seed x", "--seed 'x' is not a number"},
      {"run reduction --device tpu", "--device tpu"},
      {"run all --n 5", "name one lab"},
      {"explain bounds-gaurd", "did you mean 'bounds-guard'?"},
      {"asm reduction", "--variant"},
      {"asm missing.cu", "cannot read missing.cu"},
      {"occupancy --block 256 --registers 300", "from 1 to 255"},
      {"occupancy --block 256 --gpu voodoo", "choose t4"}};
  for (const auto& [arguments, cause] : cases) {
    SCOPED_TRACE(arguments);
    const CommandRun outcome = run(arguments);
    EXPECT_EQ(outcome.code, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(lines_of(outcome.err).size(), 1);
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST(BadInput, AMissingGpuIsExitCodeThree) {
  const CommandRun outcome = run("run reduction --device cuda:99");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, testing::ContainsRegex("NVIDIA driver|no cuda:99"));
}

}  // namespace
}  // namespace gpulab::test
