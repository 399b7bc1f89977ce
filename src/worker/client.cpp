#include "worker/client.hpp"

#include <sys/socket.h>

#include "core/interrupt.hpp"

namespace gpulab {

// A healthy worker is left to end by itself, since a profiler reports only then.
Worker::~Worker() {
  if (!process_) return;
  shutdown(process_->socket().number(), SHUT_WR);
  process_->wait();
}

std::vector<DeviceInfo> Worker::discover(DeviceKind kind) {
  return ask({.discover = kind}, [] {}).devices;
}

const DeviceInfo& Worker::open(const DeviceChoice& choice) {
  if (choice_ && choice_ != choice) process_.reset();
  choice_.reset();
  device_ = ask({.device = choice}, [] {}).devices.front();
  choice_ = choice;
  return device_;
}

Result Worker::run(const Row& row, const RunOptions& options,
                   const std::function<void()>& while_waiting) {
  try {
    return *ask({.device = choice_, .row = row, .options = options}, while_waiting).result;
  } catch (const MachineError& crash) {
    Result result = blank_result(row);
    result.fail(crash.what());
    return result;
  }
}

Result Worker::launch(const UserLaunch& request, const RunOptions& options,
                      const std::function<void()>& while_waiting) {
  return *ask({.device = choice_, .launch = request, .options = options}, while_waiting).result;
}

Result Worker::examine(const exercises::Submission& submission, const std::optional<Row>& timed_as,
                       const RunOptions& options, const std::function<void()>& while_waiting) {
  try {
    return *ask({.device = choice_, .row = timed_as, .submission = submission, .options = options},
                while_waiting)
                .result;
  } catch (const Error& error) {
    if (error.code() == ExitCode::interrupted) throw;
    Result result = blank_result({submission.lab, learners_variant});
    result.skip(SkipCause::machine, error.what());
    return result;
  }
}

Reply Worker::ask(const Request& request, const std::function<void()>& while_waiting) {
  if (!process_) {
    process_.emplace(
        std::vector<std::string>{std::filesystem::read_symlink("/proc/self/exe"),
                                 std::string(worker_command)},
        Process::Options{.connected = {worker_descriptor}, .temporary_folder = temporary_.path()});
  }

  const Channel channel(process_->socket());
  channel.send(request);
  std::optional<Reply> reply;
  try {
    reply = channel.receive_reply([&] {
      throw_if_interrupted();
      while_waiting();
    });
  } catch (const Interrupted&) {
    process_.reset();
    throw;
  }

  if (!reply) {
    const std::string cause = process_->wait();
    process_.reset();
    throw MachineError("the process that runs kernels ended unexpectedly ({})", cause);
  }
  if (reply->worker_is_spent) process_.reset();
  if (reply->error) throw Error(reply->error_code, *reply->error);
  return *reply;
}

}  // namespace gpulab
