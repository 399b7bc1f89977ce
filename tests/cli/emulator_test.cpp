// What the commands show of the emulator.
#include "json/json.hpp"
#include "support/cli.hpp"
#include "support/schema.hpp"

namespace gpulab::test {
namespace {

using testing::ContainsRegex;

TEST(Auto, FallsBackOnTheEmulatorAndSaysWhy) {
  const CommandRun outcome = shell("CUDA_VISIBLE_DEVICES=-1 gpulab run vector-add --n 1000");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.err, ContainsRegex("^Using the emulator, since .*NVIDIA driver[^\n]*\n$"));
  EXPECT_THAT(outcome.out, ContainsRegex("estimated.*naive +pass +~3.0. us +launch"));
  EXPECT_THAT(outcome.out, HasSubstr("cub: it needs a real GPU"));
}

TEST(Emulator, ModelsTheChosenGpu) {
  const Json document =
      Json::parse(run("run vector-add --n 4096 --block 1024 --gpu rtx4090 --json").out);
  EXPECT_EQ(document["device"]["kind"], "emulator");
  EXPECT_EQ(document["device"]["arch"], "sm_89");
  EXPECT_EQ(document["results"][0]["kernels"][0]["occupancy"]["blocks_per_sm"], 1);
}

TEST(Emulator, RefusesWhatWouldTakeTooLongUnlessAllowed) {
  const CommandRun outcome = run("run matmul --n 2048 --variant naive --device emu");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, ContainsRegex("would take about [0-9]+ s.*--timeout"));
  EXPECT_EQ(run("run vector-add --variant naive --device emu --timeout 0.01").code, 3);
  EXPECT_EQ(run("run vector-add --variant naive --device emu --timeout 1").code, 0);
}

TEST(Profile, PutsCountersBesideTheGuiltyLineAndDrawsItsBanks) {
  const std::string out = run("profile transpose --variant tiled --pad off --n 32").out;
  EXPECT_THAT(out, ContainsRegex(" 992 +[0-9]+ \\|[^\n]*= tile\\[x\\]\\[y\\]"));
  EXPECT_THAT(out, ContainsRegex("takes 32[ \n]wavefronts,[ \n]where[ \n]1[ \n]would"));
  EXPECT_THAT(out, HasSubstr("wavefront 32  #...............................  lane 31\n"));
}

TEST(Profile, DrawsSectors) {
  EXPECT_THAT(run("profile particles --layout aos --n 32").out,
              HasSubstr("byte 128  |...#....|...#....|...#....|...#....|  lanes 4-7\n"));
}

TEST(Profile, WritesLinesThatAddUpToTheTotal) {
  const std::string json = run("profile reduction --variant strided --n 1000 --json").out;
  EXPECT_TRUE(matches_schema(json));
  const Json result = Json::parse(json)["results"][0];
  Index conflicts = 0;
  for (const Json& line : result["lines"])
    conflicts += line["counters"]["shared_load_bank_conflicts"].get<Index>();
  EXPECT_GT(conflicts, 0);
  EXPECT_EQ(conflicts, result["counters"]["shared_load_bank_conflicts"]);
}

TEST(Profile, TracesOneWarpWithItsMaskAndRegisters) {
  const std::string out =
      run("profile vector-add --variant naive --n 40 --block 64 --trace --trace-warp 1").out;
  EXPECT_THAT(out,
              ContainsRegex("#{32}  mov.u32 %r[0-9]+, %tid.x\n +%r[0-9]+ = 32 33 34 35 ... 63\n"));
  EXPECT_THAT(out, ContainsRegex("#{8}\\.{24}  st.global.f32"));
  EXPECT_THAT(out, HasSubstr("&sum[32] &sum[33]"));
}

TEST_F(OnGpu, RunShowsTheEmulatorsCountersBesideTheTime) {
  const std::string arguments = "run transpose --variant tiled --pad off";
  EXPECT_THAT(run(arguments).out, HasSubstr("counted by the emulator, at rows=1024 cols=1024"));
  const Json result = Json::parse(run(arguments + " --json").out)["results"][0];
  EXPECT_GT(result["time_us"]["median"], 0);
  EXPECT_TRUE(result["estimate"].is_null());
  EXPECT_EQ(result["counters"]["shared_load_bank_conflicts"], 31 * 1024 * 1024 / 32);
}

}  // namespace
}  // namespace gpulab::test
