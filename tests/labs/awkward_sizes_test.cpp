#include "support/awkward_sizes.hpp"

#include <future>
#include <set>

#include "core/text.hpp"
#include "support/bench.hpp"
#include "support/cli.hpp"

namespace gpulab::test {
namespace {

bool runs_on(const VariantSpec& variant, DeviceKind kind) {
  if (kind == DeviceKind::emulator) return variant.emulable;
  return variant.is_opencl() == (kind == DeviceKind::opencl);
}

void expect_every_variant_to_pass(const std::string& lab, DeviceKind kind) {
  Bench bench(open(kind));
  const LabSpec& spec = built_in_course().lab(lab);
  std::set<std::string> passed;
  for (const std::string& sizes : awkward_sizes.at(lab)) {
    for (const Result& result : bench.run(lab, sizes, {.cache = Cache::warm})) {
      SCOPED_TRACE(result.variant + " " + to_string(result.params));
      EXPECT_NE(result.status(), Status::fail) << result.reason();
      for (const Finding& finding : result.evidence.findings)
        EXPECT_TRUE(finding.expected) << finding.message;
      if (result.status() == Status::pass) passed.insert(result.variant);
      // The only fair excuses are a block that the variant cannot take, and the wrong device.
      if (result.status() == Status::skipped && runs_on(spec.variant(result.variant), kind)) {
        EXPECT_THAT(result.reason(), HasSubstr("--block"));
      }
    }
  }
  for (const VariantSpec& variant : spec.variants) {
    EXPECT_EQ(passed.contains(variant.id), runs_on(variant, kind)) << variant.id;
  }
}

using AwkwardSizes = LabTest;

TEST_P(AwkwardSizes, PassOnEmulator) {
  expect_every_variant_to_pass(GetParam(), DeviceKind::emulator);
}

TEST_P(AwkwardSizes, PassOnGpu) {
  if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  expect_every_variant_to_pass(GetParam(), DeviceKind::cuda);
}

TEST_P(AwkwardSizes, SatisfyComputeSanitizerOnGpu) {
  if (!has_gpu() || shell("command -v compute-sanitizer").code != 0) {
    GTEST_SKIP() << "needs a GPU and compute-sanitizer";
  }
  std::string runs = "true";
  for (const std::string& sizes : awkward_sizes.at(GetParam())) {
    // racecheck can stretch a kernel 100,000 times: past the default timeout on a busy card.
    runs += fmt::format(" && gpulab run {} --device cuda --once --timeout 600 --{}", GetParam(),
                        replace_all(sizes, " ", " --"));
  }
  std::map<std::string, std::future<CommandRun>> checks;  // Side by side, as each can take minutes.
  for (const std::string tool : {"memcheck", "racecheck", "synccheck"}) {
    // The other tools do not support kernels that launch kernels.
    if (GetParam() == "dynamic-parallelism" && tool != "memcheck") continue;
    const std::string options = "--target-processes all --error-exitcode 9 --tool " + tool;
    checks[tool] = std::async(std::launch::async, shell,
                              fmt::format("compute-sanitizer {} sh -c '{}'", options, runs));
  }
  for (auto& [tool, check] : checks) {
    const CommandRun outcome = check.get();
    EXPECT_EQ(outcome.code, 0) << tool << "\n" << outcome.out << outcome.err;
    EXPECT_THAT(outcome.out, testing::ContainsRegex("SUMMARY: 0 (errors|hazards)")) << tool;
  }
}

TEST(OpenClKernels, PassAtAwkwardSizes) {
  expect_every_variant_to_pass("opencl", DeviceKind::opencl);
}

INSTANTIATE_TEST_SUITE_P(, AwkwardSizes, each_lab(), lab_name);

}  // namespace
}  // namespace gpulab::test
