// A runner in the test's own process, on each kind of device.
#pragma once

#include <gmock/gmock.h>

#include "labs/registry.hpp"
#include "runner/workbench.hpp"
#include "support/course.hpp"

namespace gpulab::test {

class Bench {
 public:
  explicit Bench(std::unique_ptr<Device> device, const Course& course = built_in_course(),
                 const Drivers& drivers = labs::drivers())
      : workbench_(course, drivers, std::move(device)) {}

  std::vector<Result> run(const std::string& lab, const std::string& words,
                          const RunOptions& options = {});

 private:
  Workbench workbench_;
};

// Instantiate with INSTANTIATE_TEST_SUITE_P(, Suite, each_lab(), lab_name).
using LabTest = testing::TestWithParam<std::string>;
testing::internal::ParamGenerator<std::string> each_lab();
// With those that have no variants too.
testing::internal::ParamGenerator<std::string> each_lesson();
std::string lab_name(const testing::TestParamInfo<std::string>& info);

std::unique_ptr<Device> open(DeviceKind kind, const std::string& model = "h100");

// Instantiate with INSTANTIATE_TEST_SUITE_P(, Suite, each_device(), device_name).
class DeviceTest : public testing::TestWithParam<DeviceKind> {
 protected:
  void SetUp() override;

  static std::string device_flag() {
    return GetParam() == DeviceKind::cuda ? " --device cuda" : " --device emu";
  }
};

inline auto each_device() { return testing::Values(DeviceKind::emulator, DeviceKind::cuda); }

inline std::string device_name(const testing::TestParamInfo<DeviceKind>& info) {
  return info.param == DeviceKind::cuda ? "OnGpu" : "OnEmulator";
}

}  // namespace gpulab::test
