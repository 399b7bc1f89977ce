#include "worker/protocol.hpp"

#include <sys/socket.h>

#include "runner/records.hpp"

namespace gpulab {

void fields(DeviceChoice& choice, auto field) {
  field("kind", choice.kind);
  field("ordinal", choice.ordinal);
  field("model", choice.model);
  field("guard_zones", choice.guard_zones);
}

void fields(Row& row, auto field) {
  field("lab", row.lab);
  field("variant", row.variant);
  field("params", row.params);
  field("objection", row.objection);
  field("ends_problem", row.ends_problem);
}

void fields(UserLaunch& launch, auto field) {
  field("file", launch.file);
  field("kernel", launch.kernel);
  field("grid", launch.grid);
  field("block", launch.block);
  field("shared_bytes", launch.shared_bytes);
  field("arguments", launch.arguments);
  field("saves", launch.saves);
}

void fields(Tiling& tiling, auto field) {
  field("block", tiling.block);
  field("tile", tiling.tile);
  field("grid", tiling.grid);
  field("shared_bytes", tiling.shared_bytes);
}

namespace exercises {

void fields(Submission& submission, auto field) {
  field("file", submission.file);
  field("lab", submission.lab);
  field("tiling", submission.tiling);
  field("only", submission.only);
}

}  // namespace exercises

void fields(TraceRequest& trace, auto field) {
  field("block", trace.block);
  field("warp", trace.warp);
  field("steps", trace.steps);
}

void fields(RunOptions& options, auto field) {
  field("seed", options.seed);
  field("cache", options.cache);
  field("timeout_seconds", options.timeout_seconds);
  field("once", options.once);
  field("by_line", options.by_line);
  field("trace", options.trace);
}

void fields(Request& request, auto field) {
  field("device", request.device);
  field("discover", request.discover);
  field("row", request.row);
  field("launch", request.launch);
  field("submission", request.submission);
  field("options", request.options);
}

void fields(Reply& reply, auto field) {
  field("error", reply.error);
  field("error_code", reply.error_code);
  field("devices", reply.devices);
  field("result", reply.result);
  field("worker_is_spent", reply.worker_is_spent);
}

namespace {

// If the other side has gone, the next receive says so; a SIGPIPE would end us instead.
void send_line(const Descriptor& socket, const Json& message) {
  const std::string line = to_text(message) + "\n";
  ::send(socket.number(), line.data(), line.size(), MSG_NOSIGNAL);
}

}  // namespace

void Channel::send(const Request& request) const { send_line(socket_, request); }
void Channel::send(const Reply& reply) const { send_line(socket_, reply); }

std::optional<Request> Channel::receive_request() const {
  const auto line = receive_line([] {});
  return line ? std::optional(Json::parse(*line).get<Request>()) : std::nullopt;
}

std::optional<Reply> Channel::receive_reply(const std::function<void()>& while_waiting) const {
  const auto line = receive_line(while_waiting);
  return line ? std::optional(Json::parse(*line).get<Reply>()) : std::nullopt;
}

std::optional<std::string> Channel::receive_line(const std::function<void()>& while_waiting) const {
  std::string line;
  while (!line.ends_with('\n')) {
    if (socket_.wait_for_input(100) && !socket_.read_some(line)) return std::nullopt;
    while_waiting();
  }
  return line;
}

}  // namespace gpulab
