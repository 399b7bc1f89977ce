#include <fmt/core.h>

#include "os/files.hpp"
#include "support/cli.hpp"
#include "support/folder.hpp"
#include "support/schema.hpp"

namespace gpulab::test {
namespace {

using testing::ContainsRegex;

TEST(Commands, PrintHelpWhenGivenNothing) {
  const CommandRun outcome = run("");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, HasSubstr("occupancy"));
  EXPECT_THAT(run("run transpose --help").out, HasSubstr("--pad"));
}

TEST(Commands, WriteJsonThatMatchesTheSchema) {
  for (const char* command : {"list", "devices", "occupancy --block 128"}) {
    EXPECT_TRUE(matches_schema(run(fmt::format("{} --json", command)).out)) << command;
  }
}

TEST(Commands, ReadNamesInAnyLetterCase) {
  EXPECT_THAT(run("Explain PADDING").out, HasSubstr("Transposing a matrix"));
  EXPECT_THAT(run("occupancy --BLOCK 1024 --gpu RTX4090").out, HasSubstr("Occupancy 67%"));
}

TEST(Commands, UseNoColourInAPipe) { EXPECT_THAT(run("list").out, Not(HasSubstr("\x1b"))); }

TEST(Explain, PrintsAKernelWithItsHeaders) {
  const std::string out = run("explain reduction --source shuffle").out;
  EXPECT_THAT(out, HasSubstr("__global__ void reduce_shuffle"));
  EXPECT_THAT(out, HasSubstr("__shfl_down_sync"));
}

TEST(Doctor, FindsTheCompiler) {
  const CommandRun outcome = run("doctor");
  EXPECT_EQ(outcome.code, 0);
  EXPECT_THAT(outcome.out, ContainsRegex("ok +NVRTC"));
}

TEST(Asm, ShowsPtxUnderItsSourceLine) {
  const std::string out = run("asm transpose --variant tiled --tile 16 --pad on --gpu t4").out;
  EXPECT_THAT(out, HasSubstr("transpose_tiled<16, true> for sm_75"));
  EXPECT_THAT(out, HasSubstr(fmt::format("{} B of static shared memory", 16 * 17 * 4)));
  EXPECT_THAT(out, ContainsRegex("\\|   __syncthreads\\(\\);\n +(\\$L\\w+:\n +)?bar.sync"));
}

TEST(Asm, ShowsAmdsCodeUnderItsSourceLine) {
  const std::string out = run("asm transpose --variant tiled --tile 16 --pad on --amd").out;
  EXPECT_THAT(out, Says("for gfx90a, in wavefronts of 64"));
  EXPECT_THAT(out, Says(fmt::format("{} B of LDS", 16 * 17 * 4)));
  EXPECT_THAT(out, ContainsRegex("__syncthreads\\(\\);\n[^|]*s_barrier"));
  EXPECT_THAT(run("asm examples/add.cu --amd gfx1030").out, Says("in wavefronts of 32"));
  EXPECT_THAT(run("asm examples/add.cu --amd gfx1").err, Says("does not know --amd gfx1"));
}

TEST(Asm, ShowsWhatTheLessonOnInstructionSetsPointsAt) {
  const std::string command = "asm instruction-sets --gpu h100 --side-by-side --variant ";
  EXPECT_THAT(run(command + "branch").out,
              testing::AllOf(ContainsRegex("@!?P0 STG"), HasSubstr("s_and_saveexec")));
  EXPECT_THAT(run(command + "loop").out,
              testing::AllOf(HasSubstr("BSYNC"), HasSubstr("s_cbranch_execnz")));
}

TEST(Asm, ShowsMachineCode) {
  EXPECT_THAT(run("asm matmul --variant tuned --gpu t4 --sass").err,
              Says("tuned needs sm_80 or later, and the Tesla T4 is sm_75"));
  EXPECT_THAT(run("asm vector-add --variant tuned --sass --gpu h100").out,
              ContainsRegex("const float4 x = [^|]*LDG.E.128"));
}

TEST(Asm, TakesAFileWhoseNameAShellWouldMangle) {
  const TemporaryFolder folder;
  const std::string file = folder.path() / "my $x `file`.cu";
  write_file(folder.path() / "own.cuh", "__device__ float twice(float x) { return 2 * x; }\n");
  write_file(file,
             "\xEF\xBB\xBF#include <iostream>\r\n#include \"own.cuh\"\r\n"
             "__global__ void scale(float* x) { *x = twice(*x); }\r\nint main() {}\r\n");
  const CommandRun outcome = run(fmt::format("asm '{}'", file));
  EXPECT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("3 | __global__ void scale(float* x) { *x = twice(*x); }\n"));
  EXPECT_THAT(outcome.out, HasSubstr("1 | __device__ float twice"));

  write_file(file, "__global__ void broken() {\n  nonsense;\n}\n");
  const CommandRun broken = run(fmt::format("asm '{}'", file));
  EXPECT_EQ(broken.code, 1);
  EXPECT_THAT(broken.err, HasSubstr(file + "(2): error"));
}

}  // namespace
}  // namespace gpulab::test
