#include <cstring>

#include "core/text.hpp"
#include "json/json.hpp"
#include "os/files.hpp"
#include "support/bench.hpp"
#include "support/cli.hpp"
#include "support/schema.hpp"

namespace gpulab::test {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;

CommandRun launch(const std::string& arguments) {
  return run("launch tests/data/course_file.cu --grid 1 --block 4 " + arguments);
}

template <class T>
std::vector<T> values_in(const std::string& path) {
  const std::string bytes = read_file(path);
  std::vector<T> values(bytes.size() / sizeof(T));
  std::memcpy(values.data(), bytes.data(), bytes.size());
  return values;
}

class Launch : public DeviceTest {
 protected:
  static CommandRun on_device(const std::string& arguments) {
    return launch(arguments + device_flag());
  }

  TemporaryFolder folder_;
  std::string first_ = folder_.path() / "first.bin";
  std::string second_ = folder_.path() / "second.bin";
};

TEST_P(Launch, RunsAKernelAndKeepsItsPrintingOutOfTheJson) {
  const CommandRun outcome = on_device(
      "--kernel reverse --shared 16 --arg 'f32[4]=iota' --arg 'F32[4]=zeros' --arg f32=0.5 --json "
      "--save 1=" +
      first_);
  ASSERT_EQ(outcome.code, 0) << outcome.err;
  EXPECT_THAT(values_in<float>(first_), ElementsAre(21.5, 11, 20.5, 10));
  EXPECT_TRUE(matches_schema(outcome.out));
  const Json result = Json::parse(outcome.out)["results"][0];
  EXPECT_EQ(result["output"], "hello from block 0\n");
  EXPECT_EQ(result["time_us"].is_null(), GetParam() == DeviceKind::emulator);
  EXPECT_EQ(result["estimate"].is_null(), GetParam() == DeviceKind::cuda);
}

TEST_P(Launch, FindsOrMakesATemplatesInstanceAndReadsWhatItSaved) {
  EXPECT_EQ(on_device("--kernel count --arg 'i32[4]=-7' --arg u32=3 --save 0=" + first_).code, 0);
  EXPECT_EQ(
      on_device(
          fmt::format(
              "--kernel 'demo::count<unsigned, 2 * 5>' --arg 'u32[4]=@{}' --arg u32=4 --save 0={}",
              first_, second_))
          .code,
      0);
  EXPECT_THAT(values_in<int>(second_), ElementsAre(-7, 4, 15, 23));
}

TEST_P(Launch, ReportsAKernelThatCrashesAssertsOrNeverEnds) {
  const std::map<std::string, std::string> kinds{{"crash --arg 'f32[4]=0'", "out-of-bounds"},
                                                 {"insist --arg i32=0", "assert"},
                                                 {"hang --arg 'i32[1]=0' --timeout 2", "timeout"}};
  for (const auto& [arguments, kind] : kinds) {
    const CommandRun outcome = on_device("--json --kernel " + arguments);
    EXPECT_EQ(outcome.code, 1) << arguments << outcome.err;
    const Json findings = Json::parse(outcome.out)["results"][0]["findings"];
    ASSERT_EQ(findings.size(), 1);
    EXPECT_EQ(findings[0]["kind"], kind);
  }
}

INSTANTIATE_TEST_SUITE_P(, Launch, each_device(), device_name);

TEST(LaunchInput, IsNamedAgainstTheKernelsSignature) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "choose with --kernel"},
      {"--kernel revers", "did you mean 'reverse'?"},
      {"--kernel fill --arg 'f64[1]=0'", "'fill(double*)'"},
      {"--kernel reverse", "reverse(const float* in, Floats out, float scale) takes 3 arguments"},
      {"--kernel reverse --arg f32=1 'f32[4]=0' f32=1", "needs a buffer, such as f32[1024]"},
      {"--kernel reverse --arg 'f32[4]=0' 'f32[4]=0' i32=1", "needs a number, such as f32=1"},
      {"--kernel count --arg 'f32[4]=0' u32=1",
       "argument 0 of demo::count<int, 1>(int* out, unsigned int n)"},
      {"--kernel count --arg 'i32[4]=0' u32=1 --block 256", "__launch_bounds__"},
      {"--kernel insist --arg i32=1 --block 64x32", "1024 threads"},
      {"--arg int=1", "the type must be i8"},
      {"--arg u8=256", "from 0 to 255"},
      {"--arg 'f32[4]=ones'", "zeros, iota, random"},
      {"--arg 'f32[0]=0'", "from 1 to"},
      {"--arg 'f32[4]=@LICENSE'", "16 bytes"},
      {"--arg i32=1 --save 0=out.bin", "names a buffer"},
      {"--arg 'f32[4]=0' --save 0=tests/data/course_file.cu", "is an input"}};
  for (const auto& [arguments, cause] : cases) {
    const CommandRun outcome = launch(arguments + " --device emu");
    EXPECT_EQ(outcome.code, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(lines_of(outcome.err).size(), 1);
  }
}

TEST(LaunchInput, ChoosesAnOverloadByItsParameters) {
  EXPECT_THAT(launch("--kernel 'fill(double *)' --arg 'f64[1]=0' --device emu").out,
              HasSubstr("out is now 2"));
}

TEST(LaunchOnEmulator, RefusesPtxThatItLacksByNameAndLine) {
  const CommandRun outcome = launch("--kernel sample --arg 'f32[1]=0' u64=0 --device emu");
  EXPECT_EQ(outcome.code, 3);
  EXPECT_THAT(outcome.err, ContainsRegex("course_file.cu:31 needs `tex.*does not know tex"));
}

}  // namespace
}  // namespace gpulab::test
