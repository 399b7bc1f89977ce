#include <set>

#include "support/bench.hpp"
#include "support/folder.hpp"
#include "support/schema.hpp"

namespace gpulab::test {
namespace {

std::string sample(const std::string& name) {
  return read_file("tests/data/exercises/" + name + ".cu");
}

std::set<std::string> variants_in(const Json& document) {
  std::set<std::string> variants;
  for (const Json& row : document["results"]) variants.insert(row["variant"].get<std::string>());
  return variants;
}

std::set<std::string> yours_and_those_of(const LabSpec& lab) {
  std::set<std::string> variants{"yours"};
  for (const VariantSpec& variant : lab.variants) variants.insert(variant.id);
  return variants;
}

class Check : public InFolder {
 protected:
  CommandRun check(const std::string& source, const std::string& flags = "") const {
    put("mine.cu", source);
    return run("check mine.cu --device emu --json out.json " + flags);
  }

  Json result() const { return json("out.json")["results"][0]; }
};

class Exercise : public Check, public testing::WithParamInterface<std::string> {};

TEST_P(Exercise, HasStartersThatLeaveWorkAndSolutionsThatMeetTheirGoals) {
  const ExerciseSpec& exercise = built_in_course().lab(GetParam()).required_exercise();
  for (const ExercisePart& part : exercise.parts) {
    if (check(part.starter).code == 0) {
      EXPECT_THAT(result()["goals"].dump(), HasSubstr(R"("met":false)"));
    } else {
      EXPECT_THAT(result()["fail_cause"], testing::AnyOf("wrong-output", "finding"))
          << result()["reason"];
    }
  }
  EXPECT_EQ(check(exercise.parts[0].solution).code, 0);
  EXPECT_TRUE(result()["findings"].empty());
  const Json goals = result()["goals"];
  EXPECT_EQ(goals.size(), exercise.goals.size());
  for (const Json& goal : goals) EXPECT_EQ(goal["met"], true) << goal;
}

std::vector<std::string> labs_with_exercises() {
  std::vector<std::string> ids;
  for (const LabSpec& lab : built_in_course().labs) {
    if (lab.exercise) ids.push_back(lab.id);
  }
  return ids;
}

INSTANTIATE_TEST_SUITE_P(, Exercise, testing::ValuesIn(labs_with_exercises()), lab_name);

TEST_F(Check, EverySolutionIsPlacedOnItsLadderOnGpu) {
  if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  put("small.json",
      R"({"labs": ["matmul", "transpose", "convolution", "divergence", "particles", "map-reduce",
    "coalescing", "barriers", "sort", "spmv", "softmax", "attention",
    {"id": "vector-add", "defaults": {"n": "2^24"}}, {"id": "reduction", "defaults": {"n": "2^24"}},
    {"id": "histogram", "defaults": {"n": "2^24"}}, {"id": "scan", "defaults": {"n": "2^24"}},
    {"id": "compaction", "defaults": {"n": "2^24"}}]})");
  for (const LabSpec& lab : built_in_course().labs) {
    if (!lab.exercise || lab.exercise->program || lab.exercise->stands_alone) continue;
    put("mine.cu", lab.exercise->parts[0].solution);
    const CommandRun outcome = run("check mine.cu --labs small.json --json out.json");
    ASSERT_EQ(outcome.code, 0) << outcome.out << outcome.err;
    EXPECT_GT(result()["time_us"]["median"], 0) << lab.id;
    const Json first_rung = json("out.json")["results"][1];
    for (const auto& extent : lab.exercise->extents) {
      EXPECT_EQ(result()["params"].at(extent), first_rung["params"].at(extent)) << lab.id;
      EXPECT_EQ(result()["counters_params"].at(extent), first_rung["counters_params"].at(extent))
          << lab.id;
    }
    EXPECT_EQ(variants_in(json("out.json")), yours_and_those_of(lab));
    const int swept_rows = lab.id == "coalescing" ? 4 : lab.id == "transpose" ? 1 : 0;
    EXPECT_EQ(json("out.json")["results"].size(), 1 + lab.variants.size() + swept_rows) << lab.id;
  }
}

TEST_F(Check, AVerySlowAnswerIsPlacedAtASmallSizeOnGpu) {
  if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  put("mine.cu", sample("right/reduce-one-thread"));
  const CommandRun outcome = run("check mine.cu --json out.json");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, Says("a launch at n=2^28 op=sum would take an estimated"));
  EXPECT_EQ(variants_in(json("out.json")), yours_and_those_of(built_in_course().lab("reduction")));
  const Json rows = json("out.json")["results"];
  EXPECT_EQ(rows.size(), 10);
  for (const Json& row : rows) EXPECT_EQ(row["params"]["n"], 1 << 20) << row["variant"];
}

TEST_F(Check, AnIndexThatOverflowsOnlyAtFullSizeFailsOnGpu) {
  if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  put("mine.cu", R"(// gpulab: lab=vector-add block=256
__global__ void add(const float* a, const float* b, float* sum, size_t n) {
  const unsigned short block = blockIdx.x;
  const size_t i = block * blockDim.x + threadIdx.x;
  if (i < n) sum[i] = a[i] + b[i];
})");
  const CommandRun outcome = run("check mine.cu --json out.json");
  EXPECT_EQ(outcome.code, 1);
  EXPECT_THAT(outcome.out, Says("FAIL Your kernel is wrong on the GPU"));
  EXPECT_EQ(result()["params"]["n"], 1 << 28);
}

TEST_F(Check, StartNeverOverwritesUnasked) {
  put("scan.cu", "mine");
  EXPECT_EQ(run("start scan").code, 2);
  EXPECT_EQ(read_file(at("scan.cu")), "mine");
  EXPECT_EQ(run("start scan --force").code, 0);
  EXPECT_THAT(read_file(at("scan.cu")), HasSubstr("scan_totals"));
  EXPECT_THAT(run("start roofline").err, Says("roofline has no exercise; these have one: hello"));
}

TEST_F(Check, AFailureShowsItsSmallestSizeAMapAndACommandThatRepeatsIt) {
  const CommandRun outcome = check(sample("wrong/scan-no-offsets"), "--seed 7");
  EXPECT_THAT(outcome.out, Says("first fails at n=257"));
  EXPECT_THAT(outcome.out, HasSubstr(std::string(64, '.') + "\n  " + std::string(64, 'x')));
  EXPECT_THAT(outcome.out, Says("Likely cause: one block only"));
  EXPECT_TRUE(matches_schema(read_file(at("out.json"))));

  const Json first = result();
  EXPECT_EQ(shell(first["diagnosis"]["repeat"].get<std::string>() + " --json out.json").code, 1);
  EXPECT_EQ(result()["reason"], first["reason"]);
}

TEST_F(Check, ACellCopiedFromUnwrittenSharedMemoryStillCountsAsWritten) {
  const CommandRun outcome = check(
      replace_all(read_file("exercises/transpose/solution.cu"), "tile[x][y]", "tile[x][y + 1]"));
  EXPECT_THAT(outcome.out, testing::ContainsRegex("out\\[0]\\[0] +[-.0-9]+ +-?nan"));
  EXPECT_THAT(outcome.out, Says("uninitialized-read"));
}

TEST_F(Check, AMissedGoalNamesItsLineAndHasHints) {
  const CommandRun outcome = check(sample("right/transpose-naive"), "--hint");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, Says("missed coalesced"));
  EXPECT_THAT(outcome.out, Says("4 | if (row < rows"));
  EXPECT_EQ(result()["goals"][0]["line"], 4);
  EXPECT_THAT(outcome.out, testing::AllOf(Says("Hint 1 of 2"), Not(Says("Hint 2"))));
  EXPECT_THAT(run("check mine.cu --device emu --hint 2").out, Says("Read a tile by rows"));
}

TEST_F(Check, TakesFilesAsStudentsSaveThem) {
  const std::string saved =
      "\xef\xbb\xbf" +
      replace_all(sample("right/add-with-main") + "// d\xe9j\xe0 vu, d\xc3\xa9j\xc3\xa0\n", "\n",
                  "\r\n");
  put("-my $(touch x) `file`.cu", saved);
  const CommandRun outcome =
      run("check --device emu --json out.json -- '-my $(touch x) `file`.cu'");
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_FALSE(exists(at("x")));
}

TEST_F(Check, SaysWhatIsWrongWithAHeaderOrASignature) {
  const std::string kernel = lines_of(sample("right/add-naive"))[1] + "}";
  EXPECT_THAT(check(kernel).err, Says("mine.cu does not name its lab"));
  EXPECT_EQ(check(kernel, "--lab vector-add").code, 1);
  EXPECT_THAT(check("// gpulab: lab=vector-add blok=3\n" + kernel).err, Says("has 'blok'"));
  EXPECT_THAT(check("// gpulab: lab=vector-add block=2048\n" + kernel).err, Says("1024 threads"));
  EXPECT_THAT(check("__global__ void add(float* a, int n) {}", "--lab vector-add").out,
              Says("declare it as __global__ void add(const float* a, const float* b, float* sum, "
                   "size_t n)"));
  EXPECT_THAT(check("int main() {}", "--lab scan").out, Says("no kernel named scan_tiles"));
}

TEST_F(Check, SavesThePictureThatYourKernelMade) {
  put("in.pgm", "P5 40 30 255\n" + std::string(1200, 'a'));
  const CommandRun outcome =
      check(sample("right/convolution-global"), "--input in.pgm --output out.png");
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(read_file(at("out.png")), testing::StartsWith("\x89PNG"));
}

TEST_F(Check, PtxThatTheEmulatorLacksIsNoFailure) {
  const CommandRun outcome = check(sample("unknown-ptx"));
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, Says("pmevent"));
}

TEST_F(Check, WatchChecksAgainAtEachSave) {
  put("mine.cu", sample("wrong/add-no-guard"));
  put("better.cu", sample("right/add-naive"));
  const CommandRun outcome = shell(R"(
    timeout 60 gpulab check mine.cu --device emu --watch >out 2>err &
    await() { while ! grep -q "$1" "$2" && kill -0 $!; do sleep 0.1; done; }
    await Waiting err; cp better.cu mine.cu; await Goals out; kill $!; wait; cat out)");
  EXPECT_THAT(outcome.out, testing::ContainsRegex("FAIL.*pass"));
}

}  // namespace
}  // namespace gpulab::test
