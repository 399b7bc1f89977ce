#include "worker/server.hpp"

#include <cstdlib>

#include "labs/registry.hpp"
#include "runner/workbench.hpp"

namespace gpulab {
namespace {

Reply answer(const Request& request, Workbench& bench) {
  Reply reply{.devices = {bench.device()}};
  if (const auto& row = request.row) {
    reply.result = bench.run(*row, labs::drivers().at(row->lab), request.options);
  }
  if (request.launch) reply.result = bench.runner().launch(*request.launch, request.options);
  reply.worker_is_spent = bench.runner().device_is_lost();
  return reply;
}

}  // namespace

void serve(const DeviceAccess& access) {
  const Descriptor socket(worker_descriptor);
  const Channel channel(socket);
  std::optional<Workbench> bench;

  while (const auto request = channel.receive_request()) {
    try {
      if (request->device && !bench) bench.emplace(access.open(*request->device));
      channel.send(request->device ? answer(*request, *bench)
                                   : Reply{.devices = access.discover()});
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
