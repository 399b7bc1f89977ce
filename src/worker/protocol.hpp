// What the front end and the worker say to each other: one line of JSON each way, in turn.
#pragma once

#include <optional>
#include <string>

#include "core/descriptor.hpp"
#include "exercises/submission.hpp"
#include "runner/runner.hpp"

namespace gpulab {

// The hidden command that makes gpulab a worker, and where the worker finds its socket.
inline constexpr std::string_view worker_command = "--worker";
inline constexpr int worker_descriptor = 3;

struct DeviceChoice {
  DeviceKind kind{};
  int ordinal = 0;
  std::string model;  // The emulator's.
  bool guard_zones = true;

  bool operator==(const DeviceChoice&) const = default;
};

// With no device, it asks which of the kind `discover` there are. With no work, it only opens the
// device.
struct Request {
  std::optional<DeviceChoice> device;
  DeviceKind discover{};
  std::optional<Row> row;
  std::optional<UserLaunch> launch;
  std::optional<exercises::Submission> submission;  // To be timed if there is a row, else marked.
  RunOptions options;
};

struct Reply {
  std::optional<std::string> error;
  ExitCode error_code = ExitCode::machine;
  std::vector<DeviceInfo> devices;
  std::optional<Result> result;
  bool worker_is_spent = false;
};

class Channel {
 public:
  explicit Channel(const Descriptor& socket) : socket_(socket) {}

  void send(const Request& request) const;
  void send(const Reply& reply) const;

  // They return nothing if the other side has gone. `while_waiting` is called ten times a second.
  std::optional<Request> receive_request() const;
  std::optional<Reply> receive_reply(const std::function<void()>& while_waiting) const;

 private:
  std::optional<std::string> receive_line(const std::function<void()>& while_waiting) const;

  const Descriptor& socket_;
};

}  // namespace gpulab
