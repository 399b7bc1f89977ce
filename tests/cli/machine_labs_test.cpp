// The labs about the host and the machine, and those that need OpenCL.
#include <nlohmann/json.hpp>

#include "os/files.hpp"
#include "support/cli.hpp"

namespace gpulab::test {
namespace {

using nlohmann::json;

json json_of(const std::string& arguments) {
  const CommandRun outcome = run(arguments + " --json -");
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  return json::parse(outcome.out);
}

double metric(const json& result, const std::string& name) {
  for (const json& each : result["metrics"]) {
    if (each["name"] == name) return each["value"];
  }
  ADD_FAILURE() << "no metric " << name << " in " << result["metrics"];
  return 0;
}

TEST(Course, IsListedWithAllItsLabsAndTopics) {
  const json listed = json_of("list")["labs"];
  const json written = json::parse(read_file("labs.json"))["labs"];
  ASSERT_EQ(listed.size(), written.size());
  for (std::size_t k = 0; k < listed.size(); ++k) {
    EXPECT_EQ(listed[k]["id"], written[k]["id"]);
    EXPECT_EQ(listed[k]["topics"],
              (written[k].contains("folder")
                   ? json::parse(read_file(written[k]["folder"].get<std::string>() + "/lab.json"))
                   : written[k])["topics"]);
  }
}

TEST(WithoutAGpu, StreamsOverlapOnAModelledTimeline) {
  const json rows = json_of("run streams --device emu")["results"];
  EXPECT_GT(rows[0]["full_size"]["time_us"], 1.5 * rows[1]["full_size"]["time_us"].get<double>());
  const json& copies_out = rows[1]["figures"][0]["rows"][2]["values"];
  EXPECT_NEAR(copies_out.back().get<double>(), rows[1]["full_size"]["time_us"].get<double>(), 1e-6);
}

TEST(WithoutAGpu, RunAllSkipsOnlyWhatTheEmulatorLacks) {
  const TemporaryFolder folder;
  const std::filesystem::path course = folder.path() / "course.json";
  write_file(course, R"({"schema": 1, "labs": [{"id": "transfers"}, {"id": "vector-add"}]})");
  std::map<std::string, std::string> statuses;
  const json results =
      json_of("--labs " + course.string() + " run all --device emu --once")["results"];
  for (const json& result : results) statuses[result["variant"]] = result["status"];
  EXPECT_EQ(statuses["unified"], "pass");
  EXPECT_EQ(statuses["cub"], "skipped");
}

TEST(OlderCards, SkipAVariantWithTheArchitectureThatItNeeds) {
  const CommandRun outcome = run("run tensor-cores --variant mma --gpu t4");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("needs sm_80"));
}

TEST(TensorCores, RoundFarMoreWhenTheyAddUpInHalves) {
  const json results =
      json_of("run tensor-cores --variant wmma,wmma-fp16 --n 64 --device emu")["results"];
  EXPECT_GT(metric(results[1], "max_error"), 100 * metric(results[0], "max_error"));
}

TEST(OpenCl, IsListedAndTimed) {
  EXPECT_THAT(run("devices").out, HasSubstr("opencl:0"));
  const std::string command = "run opencl --device opencl --variant opencl --n 2^12";
  // Only once with a cold cache, since a CPU takes seconds to empty its own so often.
  EXPECT_EQ(json_of(command + " --problem add")["results"].at(0)["status"], "pass");
  const json document = json_of(command + " --cache warm");
  EXPECT_EQ(document["device"]["kind"], "opencl");
  ASSERT_EQ(document["results"].size(), 3);
  for (const json& result : document["results"]) {
    EXPECT_EQ(result["status"], "pass");
    EXPECT_FALSE(result["time_us"]["samples"].empty());
  }
}

TEST(OpenCl, NamesTheLastDeviceThatThereIs) {
  const CommandRun outcome = run("run opencl --device opencl:99");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("there is no opencl:99"));
}

TEST(OpenCl, WhenAbsentTheDoctorSaysHowToAddIt) {
  const std::string without = "OCL_ICD_VENDORS=/nonexistent gpulab ";
  EXPECT_THAT(shell(without + "doctor").out, HasSubstr("pocl-opencl-icd"));
  EXPECT_EQ(shell(without + "run opencl --device opencl").code, 3);
}

TEST_F(OnGpu, TheCardCountsTheSectorsThatAKernelMustRead) {
  const json row = json_of("profile vector-add --variant naive --n 2^24 --counters")["results"][0];
  if (row["hardware_counters"].is_null()) GTEST_SKIP() << row["notes"];
  EXPECT_EQ(row["hardware_counters"]["global_load_sectors"], 2 * (1 << 24) / 8);
  EXPECT_GT(row["kernels"][0]["occupancy"]["achieved"], 0.5);
  EXPECT_THAT(row["line_samples"].dump(), HasSubstr("long_scoreboard"));
}

TEST_F(OnGpu, TheCardCountsOnlyTheKernelsBytesInARunThatIsNotTimed) {
  const json row =
      json_of("run vector-add --variant naive --n 2^26 --once --counters")["results"][0];
  if (row["hardware_counters"].is_null()) GTEST_SKIP() << row["notes"];
  constexpr double bytes = 3.0 * 4 * (1 << 26);
  EXPECT_NEAR(row["hardware_counters"]["dram_bytes"].get<double>(), bytes, 0.05 * bytes);
}

TEST_F(OnGpu, UnifiedMemoryIsRefusedAboveHalfOfTheCard) {
  const auto bytes = json_of("devices")["devices"][0]["memory_bytes"].get<std::size_t>();
  const CommandRun outcome =
      run("run transfers --variant unified --n " + std::to_string(bytes / 8 + 1));
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, HasSubstr("can hang a GPU"));
}

// With more streams than it has queues, a GPU takes the chunks out of order.
TEST_F(OnGpu, ATimelineGivesEveryChunkItsShareOfEachEngine) {
  const json results = json_of("run streams --variant overlapped --streams 16")["results"];
  const json& engines = results[0]["figures"][0]["rows"];
  ASSERT_EQ(engines.size(), 3);
  for (const json& engine : engines) {
    const std::vector<double> times = engine["values"];
    ASSERT_EQ(times.size(), 2 * 16);
    for (std::size_t k = 0; k < times.size(); k += 2) EXPECT_LT(times[k], times[k + 1]) << engine;
  }
}

TEST_F(OnGpu, ATreeGivesOneSumAndAtomicsMany) {
  const json results = json_of("run precision --variant atomic-sum,tree-sum --n 2^20")["results"];
  EXPECT_GT(metric(results[0], "distinct_sums"), 1);
  EXPECT_EQ(metric(results[1], "distinct_sums"), 1);
}

}  // namespace
}  // namespace gpulab::test
