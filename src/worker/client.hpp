// The front end's side. It never initialises CUDA itself.
#pragma once

#include <memory>

#include "os/files.hpp"
#include "os/process.hpp"
#include "worker/protocol.hpp"

namespace gpulab {

// Starts a worker when one is needed, and replaces one that has crashed or was interrupted.
class Worker {
 public:
  using Tick = std::function<void()>;

  Worker() = default;
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker();

  // Throws a MachineError that says why, if there are none.
  std::vector<DeviceInfo> discover(DeviceKind kind);

  // Makes these the device and the course for all that follows. Throws if the device cannot be
  // used.
  const DeviceInfo& open(const DeviceChoice& choice, std::shared_ptr<const Course> course);
  const DeviceInfo& device() const { return device_; }
  const Course& course() const { return *course_; }

  // A crash fails the row.
  Result run(const Row& row, const RunOptions& options, const Tick& while_waiting);

  Result launch(const UserLaunch& request, const RunOptions& options, const Tick& while_waiting);

  // What is not the learner's fault skips these.
  Result mark(const exercises::Submission& submission, const RunOptions& options,
              const Tick& while_waiting);
  Result time(const exercises::Submission& submission, const Row& row, const RunOptions& options,
              const Tick& while_waiting);

 private:
  void open_device();
  Result perform(const Task& task, const RunOptions& options, const Tick& while_waiting);
  Result examine(const Task& task, const std::string& lab, const RunOptions& options,
                 const Tick& while_waiting);

  // Throws a refusal as the error that it was.
  template <class Answer>
  Answer ask(
      const Request& request, const Tick& while_waiting = [] {});

  DeviceChoice choice_;
  std::shared_ptr<const Course> course_;
  DeviceInfo device_;
  TemporaryFolder temporary_;  // The worker's, since one that is killed cannot tidy up.
  std::unique_ptr<Process> process_;
  bool is_open_ = false;  // The process has been given its device and course.
};

}  // namespace gpulab
