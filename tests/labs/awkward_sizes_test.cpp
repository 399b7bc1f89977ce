
#include <future>
#include <set>

#include "core/text.hpp"
#include "device/emulated/emulated_device.hpp"
#include "emulator/emulator.hpp"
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

bool emulator_knows(const Kernel& kernel) {
  try {
    emulator::Machine().load({kernel.program, &kernel.program->module}, kernel.function());
    return true;
  } catch (const MachineError&) {
    return false;
  }
}

// The kernels of a variant that the emulator can execute.
struct Emulable {
  std::set<std::string> kernels;
  bool is_whole = true;  // There are no others, and no host code.
};

Emulable emulable_part(const LabSpec& lab, const VariantSpec& spec, const GpuSpec& gpu) {
  static KernelLibrary library = KernelLibrary::built_in(gpu.compiler_arch());
  if (spec.baseline || spec.is_opencl()) return {.is_whole = false};
  Emulable part;
  for (const Row& row : plan(lab, select("variant=" + spec.id), Scale::small)) {
    const Job job = job_for(lab, row, labs::drivers().at(lab.id));
    Lab problem(job.blank.problem());
    job.driver(problem);
    Variant variant(job.blank.params, job.source, gpu, library);
    job.describe(problem, variant);
    for (const LaunchShape& launch : variant.launches()) {
      const bool is_known = emulator_knows(launch.kernel);
      if (is_known) part.kernels.insert(launch.kernel.name);
      part.is_whole = part.is_whole && is_known;
    }
    for (const Step& step : variant.steps()) {
      part.is_whole = part.is_whole && !std::holds_alternative<HostCode>(step);
    }
  }
  return part;
}

// Some labs size their problems by the GPU.
GpuSpec tiny_gpu() {
  GpuSpec gpu = gpu_model("h100");
  gpu.sm_count = 2;
  gpu.l2_bytes = 1 << 20;
  return gpu;
}

using AwkwardSizes = LabTest;

// Even where only hardware shows a lab's effect, the emulator can check its results.
TEST_P(AwkwardSizes, PassOnEmulator) {
  Course course{{built_in_course().lab(GetParam())}, built_in_course().kernel_files};
  LabSpec& lab = course.labs.front();
  const bool needs_gpu = lab.needs_gpu();
  const GpuSpec gpu = needs_gpu ? tiny_gpu() : gpu_model("h100");
  lab.why_gpu.clear();
  for (VariantSpec& variant : lab.variants) {
    if (!variant.emulable) variant.emulable = emulable_part(lab, variant, gpu).is_whole;
  }
  Bench bench(open_emulator(gpu), course);
  expect_to_pass(bench, lab, &VariantSpec::emulable, {.reviews = !needs_gpu}, true);
}

TEST(KernelsThatHostCodeLaunches, AlsoRunInAVariantThatTheEmulatorTakes) {
  std::set<std::string> all, run;
  for (const LabSpec& lab : built_in_course().labs) {
    for (const VariantSpec& variant : lab.variants) {
      if (variant.emulable) continue;
      const Emulable part = emulable_part(lab, variant, tiny_gpu());
      all.insert(part.kernels.begin(), part.kernels.end());
      if (part.is_whole) run.insert(part.kernels.begin(), part.kernels.end());
    }
  }
  EXPECT_THAT(run, testing::Contains("multiply_add"));
  EXPECT_EQ(all, run);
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

TEST(OpenClKernels, PassAtAwkwardSizes) {
  expect_to_pass_on_hardware("opencl", DeviceKind::opencl);
}

INSTANTIATE_TEST_SUITE_P(, AwkwardSizes, each_lab(), lab_name);

}  // namespace
}  // namespace gpulab::test
