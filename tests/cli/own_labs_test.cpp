// A teacher's labs that are folders.
#include "support/folder.hpp"
#include "support/schema.hpp"

namespace gpulab::test {
namespace {

const std::filesystem::path sample_labs = std::filesystem::absolute("tests/data/labs");

class OwnLab : public InFolder {
 protected:
  void SetUp() override { ASSERT_EQ(run("new twice").code, 0); }

  void change(const std::string& file, const std::string& from, const std::string& to) const {
    const std::string text = read_file(at(file));
    ASSERT_THAT(text, HasSubstr(from));
    put(file, replace_all(text, from, to));
  }
};

TEST_F(OwnLab, WorksAsItStandsInEveryCommand) {
  EXPECT_EQ(run("check twice").code, 0);
  EXPECT_EQ(run("new twice").code, 2);
  const CommandRun all = shell(
      "printf '%s\\n' list 'use twice' explain 'explain twice --source solution' "
      "'run --n 1,1000 --block 32,96' profile asm start 'save r.json' 'report r.json' quiz a"
      " | gpulab shell --labs twice --device emu");
  EXPECT_EQ(all.code, 0) << all.err;
  EXPECT_EQ(json("r.json")["results"].size(), 5);
  EXPECT_THAT(all.out, HasSubstr("mul.f32"));
  EXPECT_THAT(read_file(at("report.html")), HasSubstr("Scaling a vector"));
}

TEST_F(OwnLab, ThatNeverEndsIsNotEstimated) {
  change("twice/solution.cu", "if (i < n)",
         "for (float x = in[i]; x != 12345; x /= 2) __syncthreads();\n  if (i < n)");
  EXPECT_EQ(run("run twice --labs twice --device emu --timeout 10 --json r.json").code, 1);
  const Json row = json("r.json")["results"][0];
  EXPECT_EQ(row["findings"].at(0)["kind"], "timeout");
  EXPECT_TRUE(row["full_size"].is_null());
}

TEST_F(OwnLab, ThatIsTooLargeForTheCardIsStillChecked) {
  change("twice/lab.json", R"("default": "2^24")", R"("default": "2^30")");
  const CommandRun outcome = run("run twice --labs twice --device emu --gpu rtx3050");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, Says("there is no estimate at n=2^30"));
  EXPECT_THAT(outcome.out, Says("this size needs 8.00 GiB"));
}

TEST_F(OwnLab, RunsOnGpu) {
  if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  for (const std::string lab : {"row-sums", "centre"}) {
    const std::string folder = sample_labs / lab;
    EXPECT_EQ(run(shell_line({"run", lab, "--device", "cuda", "--labs", folder})).code, 0);
    EXPECT_EQ(run(shell_line({"check", folder + "/solution.cu", "--labs", folder})).code, 0);
  }
}

TEST_F(OwnLab, TheSamplesPassTheirOwnTest) {
  const CommandRun outcome = run(shell_line({"check", sample_labs}));
  EXPECT_EQ(outcome.code, 0) << outcome.out << outcome.err;
  EXPECT_THAT(outcome.out, Says("drops one element fails"));
}

TEST(LabSchema, HoldsForEveryLabThatIsAFolder) {
  for (const char* parent : {"src/kernels", "examples", "tests/data/labs"}) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(parent)) {
      if (file.path().filename() != "lab.json") continue;
      EXPECT_TRUE(matches_schema(read_file(file), "docs/lab.schema.json")) << file;
    }
  }
  EXPECT_FALSE(matches_schema(R"({"title": "", "size": {}})", "docs/lab.schema.json"));
}

TEST_F(OwnLab, IsHandedOutWithoutItsSolutionAndFoundAgainByCheck) {
  put("twice/draft.cu", "secret");
  put("twice/starter-solved.cu", "secret");
  put("twice/solution.cuh", "secret");
  put("twice/used.h", "");
  put("twice/reference.cpp", "#include \"used.h\"\n" + read_file(at("twice/reference.cpp")));
  ASSERT_EQ(run("pack twice -o week.zip").code, 0);
  EXPECT_THAT(run("pack twice -o week.zip").err, Says("--force replaces"));
  ASSERT_EQ(run("pack twice -o week").code, 0);
  EXPECT_TRUE(exists(at("week/twice/starter.cu")) && exists(at("week/twice/used.h")));
  EXPECT_FALSE(exists(at("week/twice/solution.cu")));
  EXPECT_EQ(shell("grep -r secret week").code, 1);

  ASSERT_EQ(run("start twice --labs week.zip").code, 0);
  EXPECT_THAT(run("check twice.cu --device emu").out, Says("nothing written"));
  change("twice.cu", "// Your code.",
         "if (blockIdx.x * 256 + threadIdx.x < n) out[blockIdx.x * 256 + threadIdx.x] = factor * "
         "in[blockIdx.x * 256 + threadIdx.x];");
  EXPECT_EQ(shell("cd week && gpulab check ../twice.cu --device emu").code, 0);
}

TEST_F(OwnLab, MayNotHaveAStarterThatNeedsAnotherFile) {
  put("twice/util.cuh", "");
  put("twice/starter.cu", read_file(at("twice/starter.cu")) + "#include \"util.cuh\"\n");
  EXPECT_THAT(run("check twice").err,
              Says("includes util.cuh, but students get the starter alone"));
}

TEST_F(OwnLab, IsNeverLoadedUnasked) {
  put("twice/reference.cpp",
      read_file(at("twice/reference.cpp")) + "int ran = system(\"touch ran\");\n");
  const std::string solution = read_file(at("twice/solution.cu"));
  put("class/one.cu", solution + "// gpulab course: " + canonical(at("twice")).string() + "\n");
  put("brought.cu", solution + "// gpulab course: twice\n");
  EXPECT_THAT(run("grade class").out, Says("there is no lab 'twice'"));
  EXPECT_EQ(run("check brought.cu").code, 2);
  EXPECT_EQ(shell("cd twice && gpulab run twice").code, 2);
  EXPECT_FALSE(exists(at("ran")) || exists(at("twice/ran")));
  EXPECT_EQ(run("check class/one.cu --n 1 --device emu").code, 0);
  EXPECT_TRUE(exists(at("ran")));
}

TEST_F(OwnLab, AnErrorNamesTheFileAndTheKey) {
  const std::vector<std::array<std::string, 4>> cases{
      {"lab.json", "\"buffers\"", "\"bufers\"", "twice/lab.json: bufers: there is no key"},
      {"lab.json", R"("input": "float[n]")", R"("input": "float[m]")",
       "buffers.in.input: in 'm', there is no 'm'"},
      {"lab.json", R"("output": "float)", R"("output": "real)",
       "buffers.out.output: there is no type"},
      {"lab.json", "(in, out,", "(in, result,", "launches[0]: in 'result'"},
      {"lab.json", "<<<grid, block>>>", "", "launches[0]: write a launch as in CUDA"},
      {"lab.json", "\"coalesced\"", "\"few-loads\"", "goals[0]: few-loads needs a bound"},
      {"lab.json", "\"2^16\"", "0", "sizes.n.emulator_default: --n 0"},
      {"lab.json", "\"block\": {", "\"seed\": {", "params.seed: gpulab has a flag"},
      {"reference.cpp", "float* out", "double* out",
       "twice/reference.cpp: in reference(), out must be a float*"},
      {"starter.cu", "lab=twice", "lab=scan",
       "twice/starter.cu: its `// gpulab:` line must say lab=twice"}};
  for (const auto& [file, from, to, message] : cases) {
    const std::string before = read_file(at("twice/" + file));
    change("twice/" + file, from, to);
    const CommandRun outcome = run("check twice");
    EXPECT_EQ(outcome.code, 2) << to;
    EXPECT_THAT(outcome.err, Says(message));
    put("twice/" + file, before);
  }
}

TEST_F(OwnLab, ItsTestFindsEachFaultOfTheLab) {
  const std::vector<std::array<std::string, 4>> cases{
      {"lab.json", R"("output": "float[n]")", R"("output": "float[n]", "tolerance": 9)",
       "an output of zeros passes"},
      {"lab.json", "\"full-warps\"", R"({"id": "full-warps", "at_least": 33})", "misses a goal"},
      {"reference.cpp", "i = 0", "i = 1", "gives no number for out[0]"},
      {"reference.cpp", "i < n", "i <= n", "writes outside out"},
      {"reference.cpp", "factor * in", "oops * in", "reference.cpp does not compile"},
      {"solution.cu", "factor * in", "in", "solution.cu fails"}};
  change("twice/reference.cpp", "= factor * in[i]", "= n > i ? factor * in[i] : 0");
  for (const auto& [file, from, to, message] : cases) {
    const std::string before = read_file(at("twice/" + file));
    change("twice/" + file, from, to);
    const CommandRun outcome = run("check twice");
    EXPECT_EQ(outcome.code, 1) << to;
    EXPECT_THAT(outcome.out, Says(message));
    put("twice/" + file, before);
  }
}

TEST_F(OwnLab, AFaultOfTheLabCostsNoStudentAMark) {
  change("twice/reference.cpp", "i = 0", "i = 1");
  put("class/one.cu", read_file(at("twice/solution.cu")));
  ASSERT_EQ(run("grade class --labs twice --json out.json").code, 0);
  EXPECT_EQ(json("out.json")["results"][0]["status"], "skipped");
  EXPECT_TRUE(json("out.json")["results"][0]["mark"].is_null());
}

TEST_F(OwnLab, ADerivedToleranceSeesALostTermAndANarrowType) {
  const std::string solution = read_file(sample_labs / "row-sums/solution.cu");
  put("class/lost.cu", replace_all(solution, "c < cols", "c < cols - (cols > 2000)"));
  put("class/narrow.cu",
      "#include <cuda_fp16.h>\n" + replace_all(solution, "], sum)", "], float(__half(sum)))"));
  put("class/short.cu", replace_all(solution, "c < cols", "c < min(cols, 64)"));
  const CommandRun outcome =
      run(shell_line({"grade", "class", "--labs", sample_labs / "row-sums"}));
  EXPECT_THAT(outcome.out, Says("0 passed, 3 failed"));
  EXPECT_THAT(outcome.out, Not(Says("rows for columns")));
}

TEST_F(OwnLab, FailsAKernelWithADefaultWrittenIntoIt) {
  change("twice/solution.cu", "factor * in", "2.5f * in");
  EXPECT_THAT(run("check twice/solution.cu --labs twice").out, Says("one value only"));
}

TEST_F(OwnLab, IsDraftedFromAKernel) {
  put("mine.cu", R"(
__global__ void clip(const int* in, int* out, int width, int height, int most) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) out[y * width + x] = min(in[y * width + x], most);
})");
  ASSERT_EQ(run("new clip --from mine.cu").code, 0);
  EXPECT_TRUE(matches_schema(read_file(at("clip/lab.json")), "docs/lab.schema.json"));
  EXPECT_EQ(run("check clip").code, 1);
  change("clip/reference.cpp", "// Write every element of the outputs here.",
         "for (int i = 0; i < width * height; ++i) out[i] = std::min(in[i], most);");
  const CommandRun outcome = run("check clip");
  EXPECT_EQ(outcome.code, 0) << outcome.out;
}

}  // namespace
}  // namespace gpulab::test
