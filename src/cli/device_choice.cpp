#include "cli/device_choice.hpp"

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "device/cuda/cuda_device.hpp"
#include "device/cuda/discovery.hpp"
#include "device/emulated_device.hpp"

namespace gpulab::cli {
namespace {

std::string device_name(const Arguments& arguments) {
  std::string name = lowercase(arguments.value("--device", "auto"));
  if (name != "auto" && name != "emu" && name != "cuda" && !name.starts_with("cuda:")) {
    throw UsageError("--device {} is not known; choose auto, cuda[:N] or emu", name);
  }
  return name;
}

}  // namespace

Option device_option() { return {"--device", "DEVICE", "auto (the default), cuda[:N] or emu"}; }

Option gpu_option() {
  std::vector<std::string> ids;
  for (const GpuSpec& model : gpu_models()) ids.push_back(model.id);
  return {"--gpu", "MODEL", "The GPU to model: " + listed(ids, "or")};
}

DeviceInfo open_device(Worker& worker, const Arguments& arguments) {
  const std::string name = device_name(arguments);
  const bool names_model = arguments.has("--gpu");
  if (name == "emu" || (name == "auto" && names_model)) return open_emulator(worker, arguments);
  if (names_model)
    throw UsageError("--gpu chooses what the emulator models, so it cannot go with --device {}",
                     name);

  DeviceChoice choice{.kind = DeviceKind::cuda, .guard_zones = !arguments.has("--once")};
  if (name.starts_with("cuda:")) {
    choice.ordinal =
        static_cast<int>(parse_integer("the number in --device", name.substr(5), 0, 1023));
  }
  try {
    return worker.open(choice);
  } catch (const Error& error) {
    if (error.code() != ExitCode::machine) throw;
    if (name != "auto") throw MachineError("{}; --device emu needs no GPU", error.what());
    fmt::print(stderr, "Using the emulator, since {}.\n", error.what());
    return open_emulator(worker, arguments);
  }
}

DeviceInfo open_emulator(Worker& worker, const Arguments& arguments) {
  if (device_name(arguments).starts_with("cuda")) {
    throw UsageError("counters by line come from the emulator, so they cannot go with --device {}",
                     device_name(arguments));
  }
  return worker.open({.kind = DeviceKind::emulator,
                      .model = gpu_model(arguments.value("--gpu", default_model)).id});
}

GpuSpec target_gpu(const Arguments& arguments) {
  if (arguments.has("--gpu")) return gpu_model(arguments.value("--gpu"));
  try {
    return Worker().discover_gpus().front().gpu;
  } catch (const Error& error) {
    if (error.code() != ExitCode::machine) throw;
    return gpu_model(default_model);
  }
}

DeviceAccess device_access() {
  return {.discover = cuda::discover, .open = [](const DeviceChoice& choice) {
            if (choice.kind == DeviceKind::emulator)
              return gpulab::open_emulator(gpu_model(choice.model));
            return cuda::open_device(
                choice.ordinal, choice.guard_zones ? cuda::GuardZones::on : cuda::GuardZones::off);
          }};
}

}  // namespace gpulab::cli
