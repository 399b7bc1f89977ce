#include "support/bench.hpp"

#include "cli/device_choice.hpp"
#include "core/text.hpp"
#include "labs/registry.hpp"
#include "support/cli.hpp"

namespace gpulab::test {

Selection select(const std::string& words) {
  Selection selection;
  for (const std::string& word : split(words, ' ')) {
    const auto parts = split(word, '=');
    if (parts[0] == "variant") {
      selection.variants = split(parts[1], ',');
    } else if (!word.empty()) {
      selection.params[parts[0]] = parts[1];
    }
  }
  return selection;
}

Bench::Bench(std::unique_ptr<Device> device)
    : device_(std::move(device)),
      library_(device_->info().gpu.compiler_arch()),
      runner_(*device_, library_) {}

std::vector<Result> Bench::run(const std::string& lab, const std::string& words,
                               const Driver& driver, const RunOptions& options) {
  std::vector<Result> results;
  for (const Row& row : plan(built_in_catalogue().lab(lab), select(words), DeviceKind::emulator)) {
    results.push_back(runner_.run(row, driver ? driver : labs::drivers().at(lab), options));
  }
  return results;
}

std::unique_ptr<Device> open(DeviceKind kind) {
  return cli::device_access().open({.kind = kind, .model = "h100"});
}

void DeviceTest::SetUp() {
  if (GetParam() == DeviceKind::cuda && !has_gpu()) GTEST_SKIP() << "needs a GPU";
}

}  // namespace gpulab::test
