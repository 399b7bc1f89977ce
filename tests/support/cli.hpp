// Runs the real executable, as a user would. Tests run from the repository's root.
#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <string>
#include <vector>

namespace gpulab::test {

using testing::HasSubstr;
using testing::Not;

struct CommandRun {
  int code = 0;
  std::string out, err;
};

std::filesystem::path executable();

// A line for the shell, in which `gpulab` is the executable under test.
CommandRun shell(const std::string& line);

inline CommandRun run(const std::string& arguments) { return shell("gpulab " + arguments); }

bool has_gpu();

// Skips its tests where there is no GPU.
class OnGpu : public testing::Test {
 protected:
  void SetUp() override {
    if (!has_gpu()) GTEST_SKIP() << "needs a GPU";
  }
};

}  // namespace gpulab::test
