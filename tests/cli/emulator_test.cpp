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
  EXPECT_THAT(outcome.out, ContainsRegex("estimated.*naive +pass +~3\\... us +launch"));
  EXPECT_THAT(outcome.out, HasSubstr("cub: a real GPU is needed"));
}

TEST(Emulator, ModelsTheChosenGpu) {
  const Json document =
      Json::parse(run("run vector-add --n 4096 --block 1024 --gpu rtx4090 --json").out);
  EXPECT_EQ(document["device"]["kind"], "emulator");
  EXPECT_EQ(document["device"]["arch"], "sm_89");
  EXPECT_EQ(document["results"][0]["kernels"][0]["occupancy"]["blocks_per_sm"], 1);
}

Json only_row(const std::string& arguments) {
  const CommandRun outcome = run(arguments + " --device emu --json");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_TRUE(matches_schema(outcome.out));
  return Json::parse(outcome.out)["results"][0];
}

TEST(Emulator, ChecksASmallSizeAndLeadsWithTheEstimateAtAGpusSize) {
  const Json row = only_row("run vector-add --variant naive");
  EXPECT_EQ(row["status"], "pass");
  EXPECT_EQ(row["params"]["n"], 1 << 20);
  EXPECT_EQ(row["full_size"]["params"]["n"], 1 << 28);
  EXPECT_EQ(row["full_size"]["limiter"], "dram");
  EXPECT_GT(row["full_size"]["time_us"], 12.0 * (1 << 28) / 3352e3);
  EXPECT_LT(row["estimate"]["time_us"], 10);
  EXPECT_THAT(run("run vector-add --variant naive --device emu").out,
              ContainsRegex("n=2\\^28.*~1\\... ms +dram.*full[ \n]+run at[ \n]+n=2\\^20"));
  EXPECT_THAT(run("run vector-add --variant naive --device emu --csv -").out,
              ContainsRegex("full_size_time_us.*n=2\\^28 block=256,1[0-9]{3}\\."));
}

TEST(Emulator, OnlyEstimatesWhatWouldTakeTooLongToCheck) {
  const std::string arguments = "run matmul --n 2048 --variant coalesced --timeout 5";
  const Json row = only_row(arguments);
  EXPECT_EQ(row["status"], "skipped");
  EXPECT_TRUE(row["check"].is_null());
  EXPECT_GT(row["full_size"]["time_us"], 1000);
  EXPECT_THAT(run(arguments + " --device emu").out,
              ContainsRegex("coalesced +unchecked +~.*is[ \n]+not[ \n]+checked.*--timeout"));
  EXPECT_EQ(only_row("run vector-add --variant naive --timeout 0.01")["status"], "skipped");
  EXPECT_EQ(only_row("run vector-add --variant naive --timeout 1")["status"], "pass");
  // No one of these launches comes near the budget.
  EXPECT_EQ(only_row("run launch-overhead --variant queued --timeout 0.01")["status"], "skipped");
}

TEST(Emulator, SaysOnceWhatTunedChoseAtTheSizeThatItEstimates) {
  const auto notes_at = [](const std::string& size) {
    return only_row("run transpose --variant tuned --pad on " + size)["notes"];
  };
  const Json large{"it chose tiles of 64 x 64, moved 16 bytes at a time"};
  EXPECT_EQ(notes_at("--n 64"), Json{"it chose tiles of 32 x 32, moved 16 bytes at a time"});
  EXPECT_EQ(notes_at(""), large);
  EXPECT_EQ(notes_at("--n 8192 --timeout 0.01"), large);
}

TEST(Emulator, TakesASwitchAsTheTableWritesIt) {
  const std::string attention = "run attention --variant fused --n 9 --heads 1 ";
  const Json causal = only_row(attention + "--causal")["params"];
  EXPECT_EQ(causal.at("causal"), "on");
  EXPECT_EQ(only_row(attention + "--causal=on")["params"], causal);
  EXPECT_FALSE(only_row(attention + "--causal=off")["params"].contains("causal"));
  EXPECT_THAT(run(attention + "--causal=maybe").err, Says("can be on or off, but not 'maybe'"));
}

TEST(Emulator, RefusesWhatTheCardCouldNotHold) {
  const CommandRun outcome = run("run vector-add --n 2^31 --variant naive --gpu t4");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("the Tesla T4 has 16"));
}

TEST(Emulator, SaysWhereASampleCannotBeTrusted) {
  EXPECT_THAT(
      only_row("run compaction --variant scan-scatter")["full_size"]["doubt"].get<std::string>(),
      HasSubstr("earlier launch"));
  EXPECT_EQ(only_row("run compaction --variant tuned")["full_size"]["doubt"], "");
}

TEST(Emulator, SetsTheRealCpuBesideAnEstimate) {
  const Json rows =
      Json::parse(run("run cpu-vs-gpu --work light --n 2^16 --device emu --json").out)["results"];
  EXPECT_GT(rows[0]["time_us"]["median"], 0);
  EXPECT_TRUE(rows[0]["estimate"].is_null() && rows[0]["full_size"].is_null());
  EXPECT_THAT(rows[0]["notes"].dump(), HasSubstr("measured"));
  EXPECT_TRUE(rows[2]["time_us"].is_null());
  EXPECT_EQ(rows[2]["estimate"]["limiter"], "bus");
}

TEST(Profile, SharesTheTimeAmongTheLinesAndSaysWhatTheyWaitFor) {
  const std::string arguments = "profile transpose --variant tiled --pad off";
  EXPECT_THAT(run(arguments).out, ContainsRegex("~[0-9]+% +barrier [^\n]*__syncthreads"));
  const Json row = Json::parse(run(arguments + " --json").out)["results"][0];
  double sum = 0;
  for (const Json& line : row["line_times"]) {
    for (const auto& [key, value] : line.items())
      sum += key.ends_with("_us") ? value.get<double>() : 0;
  }
  EXPECT_NEAR(sum, row["full_size"]["time_us"].get<double>(), 4);  // But for the launch.
}

TEST(Profile, PutsCountersBesideTheGuiltyLineAndDrawsItsBanks) {
  const std::string out = run("profile transpose --variant tiled --pad off --n 32").out;
  EXPECT_THAT(out, ContainsRegex(" 992 +[0-9]+ \\|[^\n]*= tile\\[x\\]\\[y\\]"));
  EXPECT_THAT(out, ContainsRegex("needs[ \n]32[ \n]wavefronts,[ \n]but[ \n]1[ \n]would"));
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
