// gpulab exec as a command.
#include <cuda_runtime_api.h>
#include <set>

#include "compiler/toolkit.hpp"
#include "runtime/calls/table.hpp"
#include "support/folder.hpp"
#include "support/schema.hpp"

namespace gpulab::test {
namespace {

class Exec : public InFolder {
 protected:
  Exec() {
    put("errands.cu", read_file("tests/data/errands.cu"));
    put("it's $here/errands.h", "extern \"C\" int twice(int);\n#define ANSWER 21\n");
    put("twice.c", "int twice(int class) { return 2 * class; }\n");
  }

  static std::string line(const std::string& rest, const std::string& device = "emu") {
    return fmt::format(
        "gpulab exec errands.cu twice.c -I it* -D 'FACTOR=(1 + 1)' --device {} --json r.json {}",
        device, rest);
  }
};

// One test, so that the program is built once.
TEST_F(Exec, RunsAProgramOfSeveralFilesAndEndsAsItShould) {
  const CommandRun plain = shell(line("--profile -- plain"));
  EXPECT_EQ(plain.code, 0) << plain.err;
  EXPECT_EQ(plain.out, "errands.cu 7 42\n");
  EXPECT_THAT(plain.err, testing::AllOf(Says("Copies take"), Says("*own = *own * FACTOR")));
  const Json document = json("r.json");
  EXPECT_EQ(document["results"][0]["launches"], 3);
  EXPECT_EQ(document["program"]["timeline"][4]["line"], 22);
  EXPECT_EQ(document["program"]["timeline"][4]["bytes"], 4);
  EXPECT_TRUE(matches_schema(read_file(at("r.json"))));
  EXPECT_THAT(run("report r.json -o r.md && cat r.md").out, Says("copy device to host"));

  EXPECT_EQ(shell("printf A | " + line("--fast -- echo")).out, "errands.cu 7 65\n");
  EXPECT_EQ(shell(line("-- huge")).out, plain.out);
  EXPECT_EQ(shell(line("-- leak")).code, 0);
  EXPECT_EQ(shell(line("-- fail")).code, 1);
  EXPECT_EQ(json("r.json")["program"]["exit_code"], 9);

  const CommandRun unknown = shell(line("-- unknown"));
  EXPECT_EQ(unknown.code, 3);
  EXPECT_THAT(unknown.err, Says("errands.cu:26 calls cudaIpcCloseMemHandle"));
  const CommandRun too_long = shell(line("--timeout 5 -- long"));
  EXPECT_EQ(too_long.code, 3);
  EXPECT_THAT(too_long.err, testing::AllOf(Says("errands.cu:27"), Says("blocks would fit")));

  EXPECT_THAT(shell(line("--timeout 0.002 -- often")).err, Says("have used that up"));

  const std::string stop =
      " >out & until [ -s out ]; do sleep 0.1; done; sleep 0.5; kill $!; wait $!";
  EXPECT_EQ(shell(line("-- hang") + stop).code, 130);
  EXPECT_EQ(json("r.json")["program"]["findings"][0]["kind"], "failed-call");

  put("it's $here/errands.h", "extern \"C\" int twice(int);\n#define ANSWER 5\n");
  EXPECT_EQ(shell(line("-- plain")).out, "errands.cu 7 10\n");
}

TEST_F(Exec, RunsAProgramThatIsBuiltAlready) {
  const auto source =
      std::filesystem::absolute("tests/data/programs/wrong/host-pointer-argument.cu");
  const std::string build =
      shell_line({toolkit::program("nvcc"), "-cudart", "shared", "-g", "-lineinfo", source});
  ASSERT_EQ(shell(build + (CUDART_VERSION < 13000 ? " --no-compress" : "")).code, 0);
  EXPECT_THAT(run("exec a.out --device emu").err, Says("host-pointer " + source.string() + ":"));
  EXPECT_THAT(run("exec /bin/true --device emu").err, Says("-cudart shared"));
}

TEST_F(Exec, RunsOldCallsOrSaysWhatReplacedThem) {
  put("old.cu",
      "int main() { cudaThreadSynchronize(); int* p; cudaMallocManaged(&p, 4); "
      "cudaMemPrefetchAsync(p, 4, 0); }");
  const CommandRun old = run("exec old.cu --device emu");
  EXPECT_EQ(old.code, CUDART_VERSION < 13000 ? 0 : 1) << old.err;
  if (CUDART_VERSION < 13000) return;
  EXPECT_THAT(old.err, testing::AllOf(Says("old.cu(1)"), Says("Call cudaDeviceSynchronize"),
                                      Says("cudaMemLocationTypeDevice")));
}

TEST_F(Exec, SaysHowToMendWhatDoesNotBuild) {
  put("fft.c", "int cufftDestroy(int);\nint main() { return cufftDestroy(0); }");
  const CommandRun fft = run("exec fft.c -l cufft --device emu");
  EXPECT_EQ(fft.code, 3);
  EXPECT_THAT(fft.err, Says("error: fft.c:2 calls cufftDestroy"));
  EXPECT_THAT(run("run errands.cu").err, Says("gpulab exec errands.cu"));
  EXPECT_THAT(run("exec errands.cu 100 --device emu").err, Says("go after --"));
}

TEST_F(Exec, MeasuresOnGpu) {
  if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  const CommandRun outcome = shell(line("-- plain", "cuda"));
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "errands.cu 7 42\n");
  const Json document = json("r.json");
  EXPECT_EQ(document["results"][0]["time_us"]["samples"].size(), 3);
  std::vector<int> lines;
  for (const Json& entry : document["program"]["timeline"]) lines.push_back(entry["line"]);
  EXPECT_THAT(lines, testing::ElementsAre(18, 20, 20, 20, 22));
  EXPECT_EQ(shell(line("-- unknown", "cuda")).code, 1);
  EXPECT_EQ(json("r.json")["program"]["findings"][0]["line"], 26);
}

TEST(KnownCalls, AreThoseThatTheManualLists) {
  const std::string manual = read_file("docs/programs.md");
  std::set<std::string> listed;
  for (const std::string& row :
       lines_of(manual.substr(manual.find("## The calls that it knows")))) {
    if (!row.starts_with("| ") || !row.ends_with("` |")) continue;
    const std::string prefix = row.starts_with("| cuBLAS") ? "cublas" : "cuda";
    for (const std::string& name : split(split(row, '`')[1], ' ')) listed.insert(prefix + name);
  }
  std::vector<std::string> known = runtime::known_calls().names();
  std::erase_if(known, [](const std::string& name) { return name.starts_with("__"); });
  EXPECT_THAT(listed, testing::ElementsAreArray(known));
}

}  // namespace
}  // namespace gpulab::test
