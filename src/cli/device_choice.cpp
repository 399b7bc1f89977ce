#include "cli/device_choice.hpp"

#include <utility>

#include "cli/output.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "device/cuda/cuda_device.hpp"
#include "device/cuda/discovery.hpp"
#include "device/emulated/emulated_device.hpp"
#include "device/opencl/opencl.hpp"

namespace gpulab::cli {
namespace {

// Without its :N.
std::string device_name(const Arguments& arguments) {
  const std::string whole = lowercase(arguments.value("--device", "auto"));
  std::string name = split(whole, ':').front();
  if (whole != "auto" && whole != "emu" && name != "cuda" && name != "opencl") {
    throw UsageError("--device {} is not known; choose auto, cuda[:N], emu or opencl[:N]", whole);
  }
  return name;
}

int ordinal(const Arguments& arguments) {
  const std::string whole = arguments.value("--device");
  const std::size_t colon = whole.find(':');
  if (colon == std::string::npos) return 0;
  return static_cast<int>(
      parse_integer("the number in --device", whole.substr(colon + 1), 0, 1023));
}

}  // namespace

Option device_option() {
  return {"--device", "DEVICE", "auto (the default), cuda[:N], emu or opencl[:N]"};
}

Option gpu_option() {
  std::vector<std::string> ids;
  for (const GpuSpec& model : gpu_models()) ids.push_back(model.id);
  return {"--gpu", "MODEL", "The GPU to model: " + listed(ids, "or")};
}

void require_known_device(const Arguments& arguments) {
  device_name(arguments);
  ordinal(arguments);
  emulator_choice(arguments);
}

Worker& open_device(const Arguments& arguments, Context& context) {
  Worker* const hardware = open_hardware(arguments, context);
  if (hardware == nullptr && arguments.has("--counters")) say_aside("{}", counters_need_a_gpu);
  return hardware != nullptr ? *hardware : context.open(emulator_choice(arguments));
}

Worker* open_hardware(const Arguments& arguments, Context& context) {
  const std::string name = device_name(arguments);
  const bool names_model = arguments.has("--gpu");
  if (name == "emu" || (name == "auto" && names_model)) return nullptr;
  if (names_model)
    throw UsageError("--gpu chooses what the emulator models, so it cannot go with --device {}",
                     name);

  if (name == "opencl") {
    if (lowercase(arguments.value("LAB")) != "opencl") {
      throw UsageError(
          "only `gpulab run opencl` takes --device opencl; all other kernels are CUDA");
    }
    return &context.open({.kind = DeviceKind::opencl, .ordinal = ordinal(arguments)});
  }

  try {
    return &context.open({.kind = DeviceKind::cuda,
                          .ordinal = ordinal(arguments),
                          .guard_zones = !arguments.has("--once")});
  } catch (const MachineError& error) {
    if (name != "auto") throw MachineError("{}; --device emu needs no GPU", error.what());
    if (!std::exchange(context.has_said_why_no_gpu, true))
      say_aside("Using the emulator, since {}.\n", error.what());
    return nullptr;
  }
}

Worker& open_emulator(const Arguments& arguments, Context& context) {
  if (device_name(arguments) == "cuda" || device_name(arguments) == "opencl") {
    throw UsageError("marks come from the emulator, so they cannot go with --device {}",
                     device_name(arguments));
  }
  return context.open(emulator_choice(arguments));
}

DeviceChoice emulator_choice(const Arguments& arguments) {
  return {.kind = DeviceKind::emulator,
          .model = gpu_model(arguments.value("--gpu", default_model)).id};
}

GpuSpec target_gpu(const Arguments& arguments) {
  if (arguments.has("--gpu")) return gpu_model(arguments.value("--gpu"));
  try {
    return Worker().discover(DeviceKind::cuda).front().gpu;
  } catch (const MachineError&) {
    return gpu_model(default_model);
  }
}

DeviceAccess device_access() {
  const auto discover = [](DeviceKind kind) {
    return kind == DeviceKind::opencl ? opencl::discover() : cuda::discover();
  };
  const auto open = [](const DeviceChoice& choice) {
    if (choice.kind == DeviceKind::emulator) return gpulab::open_emulator(gpu_model(choice.model));
    if (choice.kind == DeviceKind::opencl) return opencl::open_device(choice.ordinal);
    return cuda::open_device(choice.ordinal,
                             choice.guard_zones ? cuda::GuardZones::on : cuda::GuardZones::off);
  };
  return {discover, open};
}

}  // namespace gpulab::cli
