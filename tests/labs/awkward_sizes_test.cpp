#include <future>
#include <set>

#include "core/text.hpp"
#include "device/emulated/emulated_device.hpp"
#include "json/json_file.hpp"
#include "support/bench.hpp"
#include "support/cli.hpp"

namespace gpulab::test {
namespace {

std::vector<std::string> awkward_sizes(const std::string& lab, bool is_emulated = false) {
  const Json catalogue = read_json_file("labs.json");
  for (const Json& entry : catalogue.at("labs")) {
    if (entry.at("id") != lab) continue;
    std::vector<std::string> sizes = entry.at("awkward_sizes");
    for (const Json& large : entry.value("awkward_sizes_on_gpu", Json::array())) {
      if (!is_emulated) sizes.push_back(large);
    }
    return sizes;
  }
  return {};
}

using Filter = std::function<bool(const VariantSpec&)>;

void expect_to_pass(Bench& bench, const LabSpec& lab, const Filter& runs, const RunOptions& options,
                    bool is_emulated = false) {
  std::set<std::string> passed;
  for (const std::string& sizes : awkward_sizes(lab.id, is_emulated)) {
    for (const Result& result : bench.run(lab.id, sizes, options)) {
      SCOPED_TRACE(result.variant + " " + to_string(result.params));
      EXPECT_NE(result.status(), Status::fail) << result.reason();
      for (const Finding& finding : result.evidence.findings)
        EXPECT_TRUE(finding.expected) << finding.message;
      if (result.status() == Status::pass) passed.insert(result.variant);
      // The only fair excuses are a block that the variant cannot take, and the wrong device.
      if (result.status() == Status::skipped && runs(lab.variant(result.variant))) {
        EXPECT_THAT(result.reason(), HasSubstr("--block"));
      }
    }
  }
  for (const VariantSpec& variant : lab.variants) {
    EXPECT_EQ(passed.contains(variant.id), runs(variant)) << variant.id;
  }
}

void expect_to_pass_on_hardware(const std::string& lab, DeviceKind kind) {
  Bench bench(open(kind));
  const Filter runs = [=](const VariantSpec& variant) {
    return variant.is_opencl() == (kind == DeviceKind::opencl);
  };
  expect_to_pass(bench, built_in_course().lab(lab), runs, {.cache = Cache::warm});
}

// Some labs size their problems by the GPU.
GpuSpec tiny_gpu() {
  GpuSpec gpu = gpu_model("h100");
  gpu.sm_count = 2;
  gpu.l2_bytes = 1 << 20;
  return gpu;
}

using AwkwardSizes = LabTest;

TEST_P(AwkwardSizes, PassOnEmulator) {
  const bool is_sized_by_gpu = GetParam() == "memory-latency" || GetParam() == "roofline";
  Bench bench(open_emulator(is_sized_by_gpu ? tiny_gpu() : gpu_model("h100")));
  const Filter runs = [](const VariantSpec& variant) {
    return variant.emulable || variant.runs_on_cpu;
  };
  expect_to_pass(bench, built_in_course().lab(GetParam()), runs, {}, true);
}

TEST_P(AwkwardSizes, PassOnGpu) {
  if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  expect_to_pass_on_hardware(GetParam(), DeviceKind::cuda);
}

TEST_P(AwkwardSizes, SatisfyComputeSanitizerOnGpu) {
  if (!has_gpu() || shell("command -v compute-sanitizer").code != 0) {
    GTEST_SKIP() << "needs a GPU and compute-sanitizer";
  }
  std::string runs = "true";
  for (const std::string& sizes : awkward_sizes(GetParam())) {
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

// The GPU holds only a few blocks at once there, so one that waits for an earlier block waits in
// vain.
TEST(TunedKernels, PassWhenBlocksRunInOtherOrders) {
  Bench bench(open(DeviceKind::emulator));
  for (const auto& [lab, sizes] :
       std::map<std::string, std::string>{{"vector-add", "n=10007"},
                                          {"reduction", "n=40003"},
                                          {"histogram", "n=100003"},
                                          {"scan", "n=20011,50021"},
                                          {"compaction", "n=20011,50021"},
                                          {"transpose", "n=201,204"},
                                          {"sort", "n=9602"},
                                          {"spmv", "n=2003 data=power-law"},
                                          {"softmax", "rows=3 cols=516"},
                                          {"matmul", "m=9 n=1,70 k=20011"}}) {
    for (const Result& row :
         bench.run(lab, sizes + " variant=tuned", {.is_strict = true, .other_orders = true}))
      EXPECT_TRUE(row.passed()) << lab << ": " << row.reason();
  }
}

TEST(OpenClKernels, PassAtAwkwardSizes) {
  expect_to_pass_on_hardware("opencl", DeviceKind::opencl);
}

INSTANTIATE_TEST_SUITE_P(, AwkwardSizes, each_lab(), lab_name);

}  // namespace
}  // namespace gpulab::test
