#include "worker/server.hpp"

#include <algorithm>

#include "exercises/marking.hpp"
#include "labs/registry.hpp"
#include "os/channel.hpp"
#include "runner/workbench.hpp"

namespace gpulab {
namespace {

// The chosen device and, for a lab that sets OpenCL beside CUDA, the first of the other kind.
class Benches {
 public:
  Benches(const DeviceAccess& access, const request::Open& open)
      : access_(access),
        choice_(open.device),
        chosen_(open.course, labs::drivers(), access.open(open.device)) {}

  const DeviceInfo& device() const { return chosen_.device().info(); }
  bool are_spent() const {
    return chosen_.device_is_lost() || (other_ && other_->device_is_lost());
  }

  void forget_users_files() {
    if (problem_is_from_a_file_) chosen_.forget_problem();
  }

  Result perform(const Row& row, const RunOptions& options) {
    const LabSpec& lab = chosen_.course().lab(row.lab);
    problem_is_from_a_file_ = std::ranges::any_of(row.params, [&](const Param& param) {
      return lab.param(param.name)->type == ParamType::input;
    });

    // Only a time is worth opening a second device for.
    const auto needed = variant_of(lab, row).is_opencl() ? DeviceKind::opencl : DeviceKind::cuda;
    if (choice_.kind == needed || chosen_.device().timer() == nullptr)
      return chosen_.run(row, options);

    try {
      if (!other_) {
        other_.emplace(chosen_.course(), labs::drivers(),
                       access_.open({.kind = needed, .guard_zones = choice_.guard_zones}));
      }
      Result result = other_->run(row, options);
      result.device = other_->device().info();
      return result;
    } catch (const MachineError& absence) {
      Result result = blank_result(lab, row);
      result.end_as(outcome_of(absence));
      return result;
    }
  }

  Result perform(const UserLaunch& launch, const RunOptions& options) {
    return chosen_.launch(launch, options);
  }

  Result perform(const MarkSubmission& task, const RunOptions& options) {
    return exercises::mark(task.submission, chosen_, options);
  }

  Result perform(const TimeSubmission& task, const RunOptions& options) {
    return exercises::time(task.submission, task.row, chosen_, options);
  }

 private:
  const DeviceAccess& access_;
  DeviceChoice choice_;
  Workbench chosen_;
  std::optional<Workbench> other_;
  bool problem_is_from_a_file_ = false;  // The one that is kept warm.
};

class Server {
 public:
  explicit Server(const DeviceAccess& access) : access_(access) {}

  Reply answer(const Request& request) try {
    return std::visit([this](const auto& each) { return handle(each); }, request);
  } catch (const Error& error) {
    return reply::Refused{error.kind(), error.what()};
  } catch (const std::bad_alloc&) {
    return reply::Refused{ErrorKind::machine, "the host ran out of memory; choose a smaller size"};
  } catch (const std::exception& error) {
    return reply::Refused{ErrorKind::machine, error.what()};
  }

 private:
  Reply handle(const request::Discover& discover) const {
    return reply::Devices{access_.discover(discover.kind)};
  }

  Reply handle(const request::Open& open) {
    return reply::Devices{{benches_.emplace(access_, open).device()}};
  }

  Reply handle(const request::Refresh& /*refresh*/) {
    benches().forget_users_files();
    return reply::Devices{{benches().device()}};
  }

  Reply handle(const request::Perform& perform) {
    Result result = std::visit(
        [&](const auto& task) { return benches().perform(task, perform.options); }, perform.task);
    return reply::Performed{std::move(result), benches().are_spent()};
  }

  Benches& benches() {
    if (!benches_) throw std::logic_error("the worker was given no device");
    return *benches_;
  }

  const DeviceAccess& access_;
  std::optional<Benches> benches_;
};

}  // namespace

void serve(const DeviceAccess& access) {
  const Descriptor socket(worker_descriptor);
  Server server(access);
  while (const auto message = receive_message(socket, [] {}))
    send_message(socket, encode(server.answer(decode_request(*message))));
  std::exit(EXIT_SUCCESS);  // Without freeing gigabytes one buffer at a time.
}

}  // namespace gpulab
