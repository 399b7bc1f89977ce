#include "support/bench.hpp"

#include "cli/device_choice.hpp"
#include "core/text.hpp"
#include "support/cli.hpp"

namespace gpulab::test {

std::vector<Result> Bench::run(const std::string& lab, const std::string& words,
                               const RunOptions& options) {
  std::vector<Result> results;
  for (const Row& row : plan(workbench_.course().lab(lab), selection_of(words), Scale::small)) {
    results.push_back(workbench_.run(row, options));
  }
  return results;
}

testing::internal::ParamGenerator<std::string> each_lesson() {
  std::vector<std::string> ids;
  for (const LabSpec& lab : built_in_course().labs) ids.push_back(lab.id);
  return testing::ValuesIn(ids);
}

testing::internal::ParamGenerator<std::string> each_lab() {
  std::vector<std::string> ids;
  for (const LabSpec& lab : labs_with_variants()) ids.push_back(lab.id);
  return testing::ValuesIn(ids);
}

std::string lab_name(const testing::TestParamInfo<std::string>& info) {
  return replace_all(info.param, "-", "_");
}

std::unique_ptr<Device> open(DeviceKind kind, const std::string& model) {
  return cli::device_access().open({.kind = kind, .model = model});
}

void DeviceTest::SetUp() {
  if (GetParam() == DeviceKind::cuda && !has_gpu()) GTEST_SKIP() << "needs a GPU";
}

}  // namespace gpulab::test
