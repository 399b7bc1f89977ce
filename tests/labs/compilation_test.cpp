#include <set>

#include "labs/registry.hpp"
#include "support/bench.hpp"

namespace gpulab::test {
namespace {

// The files that the lab's variants compile for `gpu`, with every choice of every parameter.
std::set<std::string> compile_lab(const LabSpec& spec, const GpuSpec& gpu, KernelLibrary& library) {
  Selection every_choice;
  for (const ParamSpec& param : spec.params) {
    for (const Value& value : param.allowed) {
      std::string& list = every_choice.params[param.name];
      list += (list.empty() ? "" : ",") + to_string(value);
    }
  }
  std::set<std::string> files;
  std::vector<Row> rows = plan(spec, every_choice, Scale::full);
  const std::map<std::string, std::string> shapes_with_own_kernels{
      {"matmul", "m=1 n=1 k=99999"}, {"softmax", "rows=1 cols=99999"}};
  if (const auto shape = shapes_with_own_kernels.find(spec.id);
      shape != shapes_with_own_kernels.end())
    rows.push_back(plan(spec, selection_of("variant=tuned " + shape->second), Scale::full).front());
  for (const Row& row : rows) {
    const VariantSpec& rung = spec.variant(row.variant);
    const bool has_no_kernel = rung.baseline && spec.id != "attention";
    if (has_no_kernel || rung.min_capability > gpu.capability) continue;
    std::vector<LaunchShape> launches;
    try {
      launches = launches_of(job_for(spec, row, labs::drivers()), gpu, library);
    } catch (const UsageError&) {
      continue;  // Not every card can take every choice.
    }
    for (const LaunchShape& launch : launches) {
      for (const auto& [file, text] : launch.kernel.program->sources) files.insert(file);
      if (rung.is_opencl()) continue;  // Its driver compiles it, which another test sees to.
      EXPECT_GT(launch.kernel.resources().registers, 0) << launch.kernel.name;
      EXPECT_FALSE(launch.kernel.program->cubin.empty()) << launch.kernel.name;
    }
  }
  return files;
}

using EveryKernel = testing::TestWithParam<std::string>;

TEST_P(EveryKernel, Compiles) {
  const GpuSpec& gpu = gpu_model(GetParam());
  KernelLibrary library = KernelLibrary::built_in(gpu.compiler_arch());
  std::set<std::string> compiled;
  EXPECT_GT(library.get("support/helpers.cu", "fingerprint").resources().registers, 0);
  for (const LabSpec& lab : labs_with_variants()) compiled.merge(compile_lab(lab, gpu, library));

  if (gpu.id != "h100") return;  // Only there is no variant left out.
  for (const auto& [file, text] : built_in_course().kernel_files) {
    if (file.starts_with("support/")) continue;
    EXPECT_THAT(compiled, testing::Contains(file)) << "no variant uses it";
  }
}

const auto arch_name = [](const auto& model) { return gpu_model(model.param).compiler_arch(); };

INSTANTIATE_TEST_SUITE_P(, EveryKernel, testing::Values("t4", "h100"), arch_name);
INSTANTIATE_TEST_SUITE_P(Thorough, EveryKernel,
                         testing::Values("a100", "rtx3050", "rtx4090", "rtx5090"), arch_name);

}  // namespace
}  // namespace gpulab::test
