#include "worker/server.hpp"

#include <cstdlib>

#include "labs/registry.hpp"

namespace gpulab {
namespace {

// A device with everything that stays warm between requests.
class Bench {
 public:
  explicit Bench(std::unique_ptr<Device> device)
      : device_(std::move(device)),
        library_(device_->info().gpu.compiler_arch()),
        runner_(*device_, library_) {}

  Reply answer(const Request& request) {
    Reply reply{.devices = {device_->info()}};
    if (const auto& row = request.row) {
      reply.result = runner_.run(*row, labs::drivers().at(row->lab), request.options);
    }
    reply.worker_is_spent = runner_.device_is_lost();
    return reply;
  }

 private:
  std::unique_ptr<Device> device_;
  KernelLibrary library_;
  Runner runner_;
};

}  // namespace

void serve(const DeviceAccess& access) {
  const Descriptor socket(worker_descriptor);
  const Channel channel(socket);
  std::optional<Bench> bench;

  while (const auto request = channel.receive_request()) {
    try {
      if (request->device && !bench) bench.emplace(access.open(*request->device));
      channel.send(request->device ? bench->answer(*request) : Reply{.devices = access.discover()});
    } catch (const Error& error) {
      channel.send(Reply{.error = error.what(), .error_code = error.code()});
    }
  }
  std::exit(EXIT_SUCCESS);  // Without freeing gigabytes one buffer at a time.
}

}  // namespace gpulab
