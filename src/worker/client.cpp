#include "worker/client.hpp"

#include <sys/socket.h>

#include "os/channel.hpp"
#include "os/interrupt.hpp"

namespace gpulab {
namespace {

struct WorkerCrashed : MachineError {
  using MachineError::MachineError;
};

}  // namespace

// A healthy worker is left to end by itself, since a profiler reports only then.
Worker::~Worker() {
  if (!process_) return;
  shutdown(process_->socket().number(), SHUT_WR);
  process_->wait();
}

template <class Answer>
Answer Worker::ask(const Request& request, const Tick& while_waiting) {
  // Only an answer hands the process back, so an interrupt or a crash ends it.
  std::unique_ptr<Process> process = std::move(process_);
  if (!process) {
    is_open_ = false;
    process = std::make_unique<Process>(
        std::vector<std::string>{std::filesystem::read_symlink("/proc/self/exe"),
                                 std::string(worker_command)},
        Process::Options{.connected = {worker_descriptor}, .temporary_folder = temporary_.path()});
  }

  send_message(process->socket(), encode(request));
  const auto message = receive_message(process->socket(), [&] {
    throw_if_interrupted();
    while_waiting();
  });
  if (!message)
    throw WorkerCrashed("the process that runs kernels ended unexpectedly ({})",
                        to_string(process->wait()));
  process_ = std::move(process);

  Reply reply = decode_reply(*message);
  if (const auto* refused = std::get_if<reply::Refused>(&reply))
    throw_error(refused->kind, refused->message);
  return std::get<Answer>(std::move(reply));
}

std::vector<DeviceInfo> Worker::discover(DeviceKind kind) {
  return ask<reply::Devices>(request::Discover{kind}).devices;
}

const DeviceInfo& Worker::open(const DeviceChoice& choice, std::shared_ptr<const Course> course) {
  if (is_open_ && (choice != choice_ || course != course_)) process_.reset();
  choice_ = choice;
  course_ = std::move(course);
  if (process_ && is_open_) {
    ask<reply::Devices>(request::Refresh{});
  } else {
    open_device();
  }
  return device_;
}

Result Worker::run(const Row& row, const RunOptions& options, const Tick& while_waiting) try {
  return perform(row, options, while_waiting);
} catch (const WorkerCrashed& crash) {
  Result result = blank_result(course_->lab(row.lab), row);
  result.end_as(Failed{FailCause::crashed, crash.what()});
  return result;
}

Result Worker::launch(const UserLaunch& request, const RunOptions& options,
                      const Tick& while_waiting) {
  return perform(request, options, while_waiting);
}

Result Worker::mark(const exercises::Submission& submission, const RunOptions& options,
                    const Tick& while_waiting) {
  return examine(MarkSubmission{submission}, submission.lab, options, while_waiting);
}

Result Worker::time(const exercises::Submission& submission, const Row& row,
                    const RunOptions& options, const Tick& while_waiting) {
  return examine(TimeSubmission{submission, row}, submission.lab, options, while_waiting);
}

void Worker::open_device() {
  device_ = ask<reply::Devices>(request::Open{choice_, *course_}).devices.front();
  is_open_ = true;
}

Result Worker::perform(const Task& task, const RunOptions& options, const Tick& while_waiting) {
  if (!process_ || !is_open_) open_device();
  auto performed = ask<reply::Performed>(request::Perform{task, options}, while_waiting);
  if (performed.worker_is_spent) process_.reset();
  return std::move(performed.result);
}

Result Worker::examine(const Task& task, const std::string& lab, const RunOptions& options,
                       const Tick& while_waiting) try {
  return perform(task, options, while_waiting);
} catch (const Error& error) {
  Result result = blank_result(course_->lab(lab), {lab, learners_variant});
  result.end_as(Skipped{SkipCause::machine, error.what()});
  return result;
}

}  // namespace gpulab
