// explain --program
#include <regex>

#include "compiler/toolkit.hpp"
#include "support/bench.hpp"
#include "support/folder.hpp"

namespace gpulab::test {
namespace {

class Standalone : public InFolder, public testing::WithParamInterface<std::string> {
 protected:
  // With the flags that the file's own first lines give.
  CommandRun build_with_nvcc() const {
    std::smatch flags;
    const std::string program = read_file(at("p.cu")).substr(0, 500);
    EXPECT_TRUE(std::regex_search(program, flags, std::regex(R"(//   nvcc(.*) \S+\.cu -o)")));
    return shell(
        fmt::format("{} {} p.cu -c", shell_line({toolkit::program("nvcc")}), flags.str(1)));
  }
};

TEST_P(Standalone, ProgramsBuildAndRunWhereTheEmulatorCan) {
  const LabSpec& lab = built_in_course().lab(GetParam());
  const std::string size = lab.param("n") != nullptr ? " --n 320" : "";
  for (const VariantSpec& variant : lab.variants) {
    SCOPED_TRACE(variant.id);
    const int code =
        run(fmt::format("explain {} --program {} --gpu h100{} > p.cu", lab.id, variant.id, size))
            .code;
    ASSERT_EQ(code, variant.baseline || variant.runs_on_cpu || variant.is_opencl() ? 2 : 0);
    if (code != 0) continue;

    const bool is_too_long = variant.id == "compute-roof";  // It fills a GPU at any size.
    const CommandRun outcome =
        variant.emulable && !is_too_long ? run("exec p.cu --device emu") : build_with_nvcc();
    EXPECT_EQ(outcome.code, variant.demonstrates ? 1 : 0) << outcome.err;
    EXPECT_THAT(outcome.out, Not(HasSubstr("nan"))) << "an output was not written";
    EXPECT_THAT(outcome.err, Not(HasSubstr("warning)")));
  }
}

INSTANTIATE_TEST_SUITE_P(, Standalone, testing::Values("streams", "launch-overhead"), lab_name);
INSTANTIATE_TEST_SUITE_P(Thorough, Standalone, each_lab(), lab_name);

TEST_F(InFolder, AStandaloneProgramKeepsTheStructureOfAMatrix) {
  EXPECT_THAT(run("explain spmv --program csr-warp").out, HasSubstr("h_starts[i] = 16 * i;"));
  EXPECT_THAT(run("explain spmv --program balanced --data power-law").err,
              HasSubstr("starts has 16385 values"));
  for (const std::string variant : {"balanced", "tuned"}) {
    EXPECT_EQ(run("explain spmv --data power-law --n 200 --program " + variant + " > p.cu").code,
              0);
    EXPECT_EQ(run("exec p.cu --device emu").code, 0) << variant;
  }
}

TEST_F(InFolder, AStandaloneProgramComputesItsLabsAnswer) {
  const std::string out =
      shell("gpulab explain scan --program shuffle --n 999 > p.cu && gpulab exec p.cu --device emu")
          .out;
  std::istringstream in(lines_of(out).front().substr(out.find(':') + 1));
  std::istringstream sums(lines_of(out).at(1).substr(lines_of(out).at(1).find(':') + 1));
  double before = 0;
  for (int k = 0; k < 5; ++k) {
    double value = 0;
    double sum = 0;
    ASSERT_TRUE(in >> value && sums >> sum) << out;
    EXPECT_NEAR(sum, before, 1e-4 * (1 + std::abs(before)));
    before += value;
  }
}

}  // namespace
}  // namespace gpulab::test
