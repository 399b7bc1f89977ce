// What the front end and the worker say to each other: a request and then its reply, in turn.
#pragma once

#include <variant>

#include "core/error.hpp"
#include "exercises/submission.hpp"
#include "runner/run_options.hpp"
#include "runner/user_launch.hpp"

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

// On the emulator, over all the exercise's problems.
struct MarkSubmission {
  exercises::Submission submission;
};

// As one more row of its lab.
struct TimeSubmission {
  exercises::Submission submission;
  Row row;
};

// Each gives one result.
using Task = std::variant<Row, UserLaunch, MarkSubmission, TimeSubmission>;

namespace request {

struct Discover {
  DeviceKind kind{};
};

// Makes this the worker's device and course for the rest of its life.
struct Open {
  DeviceChoice device;
  Course course;
};

// A new command begins, so the user's files may have changed.
struct Refresh {};

struct Perform {
  Task task;
  RunOptions options;
};

}  // namespace request

namespace reply {

// To Discover, all that there are; to Open and Refresh, the worker's own.
struct Devices {
  std::vector<DeviceInfo> devices;
};

struct Performed {
  Result result;
  bool worker_is_spent = false;
};

struct Refused {
  ErrorKind kind{};
  std::string message;
};

}  // namespace reply

using Request = std::variant<request::Discover, request::Open, request::Refresh, request::Perform>;
using Reply = std::variant<reply::Devices, reply::Performed, reply::Refused>;

std::string encode(const Request& request);
std::string encode(const Reply& reply);
Request decode_request(const std::string& bytes);
Reply decode_reply(const std::string& bytes);

}  // namespace gpulab
