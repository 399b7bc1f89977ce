#include "cli/device_choice.hpp"
#include "cli/output.hpp"
#include "core/names.hpp"
#include "core/numbers.hpp"
#include "device/emulated/emulated_device.hpp"
#include "results/formats/json_writer.hpp"
#include "terminal/layout/table.hpp"
#include "terminal/views/words.hpp"

namespace gpulab::cli {
namespace {

Ending list_devices(const Arguments& arguments, Context& /*context*/) {
  const Output output(arguments);
  std::vector<DeviceInfo> devices;
  Definitions entries;
  Worker worker;
  for (const DeviceKind kind : {DeviceKind::cuda, DeviceKind::opencl}) {
    try {
      int ordinal = 0;
      for (const DeviceInfo& device : worker.discover(kind)) {
        devices.push_back(device);
        entries.emplace_back(
            fmt::format("{}:{}", name_of(kind), ordinal++),
            fmt::format("{}, {}, driver {}{}", describe(device),
                        format_bytes(static_cast<double>(device.gpu.memory_bytes)),
                        kind == DeviceKind::cuda ? "for CUDA " : "", device.driver));
      }
    } catch (const MachineError& error) {
      entries.emplace_back(name_of(kind), fmt::format("none: {}", error.what()));
    }
  }
  const GpuSpec& model = gpu_model(default_model);
  devices.push_back(gpulab::open_emulator(model)->info());
  entries.emplace_back(
      "emu", fmt::format("the emulator, as an {}; --gpu chooses another model", describe(model)));
  output.print(render_definitions(entries, output.terminal()));
  output.save_json(devices_json(devices));
  return Ending::passed;
}

}  // namespace

Command devices_command() {
  return {.name = "devices",
          .summary = "What this machine can run kernels on",
          .options = {json_option()},
          .run = list_devices};
}

}  // namespace gpulab::cli
