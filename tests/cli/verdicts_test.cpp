// Kernels that are easy to misjudge, and ways to escape the emulator's budget.
#include "support/folder.hpp"

namespace gpulab::test {
namespace {

class Verdicts : public InFolder {
 protected:
  CommandRun launch(const std::string& source, const std::string& flags = "") const {
    put("k.cu", source);
    return run("launch k.cu --device emu --grid 4 --block 64 --arg 'f32[256]=1' --json r.json " +
               flags);
  }

  Json findings() const { return json("r.json")["results"][0]["findings"]; }
};

TEST_F(Verdicts, AreAsLabelled) {
  const std::filesystem::path folder = std::filesystem::absolute("tests/data/verdicts");
  const Json cases = Json::parse(read_file(folder / "cases.json"))["cases"];
  ASSERT_GE(cases.size(), 17);
  // One source holds all the files, since nvcc would take two seconds for each by itself.
  std::string all = "#include <cuda_pipeline.h>\n#include <mma.h>\n";
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::filesystem::path& file = entry.path();
    if (file.extension() == ".cu")
      all += fmt::format("namespace in_{} {{\n{}}}\n", file.stem().string(), read_file(file));
  }
  put("all.cu", all);
  for (const auto& [name, entry] : cases.items()) {
    std::vector<std::string> words = split(entry["launch"].get<std::string>(), ' ');
    if (words[1] != "--kernel") {
      const std::string source = read_file(folder / words[0]);
      const std::string kernel = split(source.substr(source.find("void ") + 5), '(').front();
      words.insert(words.end(), {"--kernel", fmt::format("in_{}::{}", name, kernel)});
    }
    words[0] = "all.cu";
    const CommandRun outcome =
        run("launch --device emu --strict --json r.json " + shell_line(words));
    SCOPED_TRACE(name + outcome.out + outcome.err);
    ASSERT_EQ(outcome.code, entry["finding"].is_null() ? 0 : 1);
    EXPECT_EQ(findings().size(), outcome.code);
    for (const Json& finding : findings()) EXPECT_EQ(finding["kind"], entry["finding"]);
  }
}

TEST_F(Verdicts, AWarningFailsOnlyUnderStrictAndTheCompilersAreShownAsWritten) {
  const std::string source = R"(#include <cstdio>
__global__ void k(float* x) {
  if (threadIdx.x < 8) __syncthreads();
  if (blockIdx.x > 9) printf("a line that is long enough to be wrapped, if anything were to wrap it: %d", 1.5);
})";
  const CommandRun lenient = launch(source);
  EXPECT_EQ(lenient.code, 0);
  EXPECT_EQ(findings().at(0)["severity"], "warning");
  const auto lines = lines_of(lenient.out);
  const auto quoted =
      std::ranges::find_if(lines, [](const std::string& line) { return line.ends_with("1.5);"); });
  ASSERT_NE(quoted, lines.end()) << lenient.out;
  EXPECT_THAT(quoted[-1], HasSubstr("k.cu(4): warning #181-D"));
  EXPECT_EQ(quoted[1].find('^'), quoted->find("1.5"));
  EXPECT_EQ(launch(source, "--strict").code, 1);
}

TEST_F(Verdicts, KeepToTheCardsLimits) {
  const std::string source = R"(#include <cstdio>
__device__ float huge[900'000'000];
__global__ void wide(float* x) { printf("%100000000d", 1); }
__global__ void deep(float* x) { float m[1 << 20]; m[int(x[0])] = 1; x[threadIdx.x] = m[int(x[1])]; }
__global__ void last(float* x) { if (blockIdx.x + threadIdx.x == 0) huge[899'999'999] = x[0]; })";
  const CommandRun wide = launch(source, "--kernel wide");
  EXPECT_EQ(wide.code, 0);
  EXPECT_THAT(wide.out.substr(1 << 20), Says("The buffer of printf is full"));
  EXPECT_LT(wide.out.size(), 2 << 20);
  EXPECT_THAT(launch(source, "--kernel deep").err,
              Says("4194304 bytes of local memory for each thread"));
  EXPECT_EQ(launch(source, "--kernel last").code, 0);
}

}  // namespace
}  // namespace gpulab::test
