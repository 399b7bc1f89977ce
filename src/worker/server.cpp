#include "worker/server.hpp"

#include <cstdlib>

#include "exercises/marking.hpp"
#include "labs/registry.hpp"
#include "runner/workbench.hpp"

namespace gpulab {
namespace {

// The chosen device and, for a lab that sets OpenCL beside CUDA, the first of the other kind.
class Devices {
 public:
  Devices(const DeviceAccess& access, const DeviceChoice& choice)
      : access_(access), choice_(choice), chosen_(access.open(choice)) {}

  Reply answer(const Request& request) {
    Reply reply{.devices = {chosen_.device()}};
    if (request.submission) {
      reply.result = examine(*request.submission, request);
    } else if (request.row) {
      reply.result = run(*request.row, request.options);
    } else if (request.launch) {
      reply.result = chosen_.runner().launch(*request.launch, request.options);
    } else if (reads_files_) {
      chosen_.forget_problem();  // A new command begins.
    }
    reply.worker_is_spent =
        chosen_.runner().device_is_lost() || (other_ && other_->runner().device_is_lost());
    return reply;
  }

 private:
  Result examine(const exercises::Submission& submission, const Request& request) {
    const Driver& driver = labs::drivers().at(submission.lab);
    return request.row ? exercises::time(submission, *request.row, driver, chosen_, request.options)
                       : exercises::mark(submission, driver, chosen_, request.options);
  }

  Result run(const Row& row, const RunOptions& options) {
    reads_files_ = find(row.params, "input") != nullptr;
    const Driver& driver = labs::drivers().at(row.lab);
    const bool is_opencl = variant_of(row).is_opencl();
    const DeviceKind needed = is_opencl ? DeviceKind::opencl : DeviceKind::cuda;
    if (choice_.kind == needed || choice_.kind == DeviceKind::emulator) {
      return chosen_.run(row, driver, options);
    }

    try {
      if (!other_)
        other_.emplace(access_.open({.kind = needed, .guard_zones = choice_.guard_zones}));
    } catch (const Error& absence) {
      Result result = blank_result(row);
      result.skip(SkipCause::machine, absence.what());
      return result;
    }
    Result result = other_->run(row, driver, options);
    result.device = other_->device();
    return result;
  }

  const DeviceAccess& access_;
  DeviceChoice choice_;
  Workbench chosen_;
  std::optional<Workbench> other_;
  bool reads_files_ = false;  // The problem that is kept warm.
};

}  // namespace

void serve(const DeviceAccess& access) {
  const Descriptor socket(worker_descriptor);
  const Channel channel(socket);
  std::optional<Devices> devices;

  while (const auto request = channel.receive_request()) {
    try {
      if (request->device && !devices) devices.emplace(access, *request->device);
      channel.send(request->device ? devices->answer(*request)
                                   : Reply{.devices = access.discover(request->discover)});
    } catch (const Error& error) {
      channel.send(Reply{.error = error.what(), .error_code = error.code()});
    } catch (const std::bad_alloc&) {
      channel.send(Reply{.error = "the host ran out of memory; choose a smaller size"});
    } catch (const std::exception& error) {
      channel.send(Reply{.error = error.what()});
    }
  }
  std::exit(EXIT_SUCCESS);  // Without freeing gigabytes one buffer at a time.
}

}  // namespace gpulab
