// The front end's side. It never initialises CUDA itself.
#pragma once

#include <functional>
#include <optional>

#include "core/files.hpp"
#include "core/process.hpp"
#include "worker/protocol.hpp"

namespace gpulab {

// Starts a worker when one is needed, and replaces one that has crashed or was interrupted.
class Worker {
 public:
  Worker() = default;
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // Throws a MachineError that says why, if there are none.
  std::vector<DeviceInfo> discover(DeviceKind kind);

  // Makes `choice` the device for all that follows. Throws if it cannot be used.
  const DeviceInfo& open(const DeviceChoice& choice);
  const DeviceInfo& device() const { return device_; }

  Result run(const Row& row, const RunOptions& options, const std::function<void()>& while_waiting);

  Result launch(const UserLaunch& request, const RunOptions& options,
                const std::function<void()>& while_waiting);

  // Marks it on the emulator, or times it as a row. What is not the learner's fault skips it.
  Result examine(const exercises::Submission& submission, const std::optional<Row>& timed_as,
                 const RunOptions& options, const std::function<void()>& while_waiting);

 private:
  // Throws the worker's error as ours.
  Reply ask(const Request& request, const std::function<void()>& while_waiting);

  std::optional<DeviceChoice> choice_;
  DeviceInfo device_;
  TemporaryFolder temporary_;  // The worker's, since one that is killed cannot tidy up.
  std::optional<Process> process_;
};

}  // namespace gpulab
