#include "cli/device_choice.hpp"

#include "core/numbers.hpp"
#include "core/text.hpp"
#include "device/cuda/cuda_device.hpp"
#include "device/cuda/discovery.hpp"

namespace gpulab::cli {
namespace {

constexpr const char* default_model = "h100";

}  // namespace

Option device_option() { return {"--device", "DEVICE", "auto (the default) or cuda[:N]"}; }

Option gpu_option() {
  std::vector<std::string> ids;
  for (const GpuSpec& model : gpu_models()) ids.push_back(model.id);
  return {"--gpu", "MODEL", "The GPU to model: " + listed(ids, "or")};
}

DeviceInfo open_device(Worker& worker, const Arguments& arguments) {
  const std::string name = lowercase(arguments.value("--device", "auto"));
  DeviceChoice choice{.kind = DeviceKind::cuda, .guard_zones = !arguments.has("--once")};
  if (name.starts_with("cuda:")) {
    choice.ordinal = static_cast<int>(parse_integer("--device cuda:", name.substr(5), 0, 1023));
  } else if (name != "cuda" && name != "auto") {
    throw UsageError("--device {} is not known; choose auto or cuda[:N]", name);
  }
  return worker.open(choice);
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
            return cuda::open_device(
                choice.ordinal, choice.guard_zones ? cuda::GuardZones::on : cuda::GuardZones::off);
          }};
}

}  // namespace gpulab::cli
