#include "runner/workbench.hpp"

#include "device/emulated_device.hpp"

namespace gpulab {

Workbench::Workbench(std::unique_ptr<Device> device)
    : device_(std::move(device)),
      library_(device_->info().gpu.compiler_arch()),
      runner_(*device_, library_),
      twin_(open_emulator(device_->info().gpu)),
      twin_runner_(*twin_, library_) {}

Result Workbench::run(const Row& row, const Driver& driver, const RunOptions& options) {
  const VariantSpec& variant = variant_of(row);
  if (variant.demonstrates && device().kind != DeviceKind::emulator) {
    Result result = emulate(row, driver, options);
    result.notes.push_back("it ran on the emulator, at " + to_string(result.problem()));
    result.params = row.params;
    return result;
  }

  Result result = runner_.run(row, driver, options);
  if (result.time && variant.emulable) {
    const Result counted = emulate(row, driver, options);
    if (counted.status != Status::pass) return result;  // It may have stopped half way.
    result.counters = counted.counters;
    result.counters_params = counted.counters_params;
  }
  return result;
}

Result Workbench::emulate(const Row& row, const Driver& driver, RunOptions options) {
  options.once = true;
  options.reviews = false;
  options.timeout_seconds = 10;  // A user's own data cannot be made small, and are not worth more.
  return twin_runner_.run(at_small_size(row), driver, options);
}

}  // namespace gpulab
