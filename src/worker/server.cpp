#include "worker/server.hpp"

#include <cstdlib>

#include "device/emulated_device.hpp"
#include "labs/registry.hpp"

namespace gpulab {
namespace {

// A device with everything that stays warm between requests.
class Bench {
 public:
  explicit Bench(std::unique_ptr<Device> device)
      : device_(std::move(device)),
        library_(device_->info().gpu.compiler_arch()),
        runner_(*device_, library_),
        twin_(open_emulator(device_->info().gpu)),
        twin_runner_(*twin_, library_) {}

  Reply answer(const Request& request) {
    Reply reply{.devices = {device_->info()}};
    if (request.row) reply.result = run(*request.row, request.options);
    if (request.launch) reply.result = runner_.launch(*request.launch, request.options);
    reply.worker_is_spent = runner_.device_is_lost();
    return reply;
  }

 private:
  Result run(const Row& row, RunOptions options) {
    const Driver& driver = labs::drivers().at(row.lab);
    Result result = runner_.run(row, driver, options);
    if (!result.time) return result;

    // A measured time gets its causes beside it, from the emulator at a small size.
    options.once = true;
    const Result counted = twin_runner_.run(at_small_size(row), driver, options);
    result.counters = counted.counters;
    result.counters_params = counted.counters_params;
    return result;
  }

  std::unique_ptr<Device> device_;
  KernelLibrary library_;
  Runner runner_;
  std::unique_ptr<Device> twin_;  // An emulator of the same GPU.
  Runner twin_runner_;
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
    } catch (const std::bad_alloc&) {
      channel.send(Reply{.error = "the host ran out of memory; choose a smaller size"});
    } catch (const std::exception& error) {
      channel.send(Reply{.error = error.what()});
    }
  }
  std::exit(EXIT_SUCCESS);  // Without freeing gigabytes one buffer at a time.
}

}  // namespace gpulab
