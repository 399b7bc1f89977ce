// The one place where a device is picked.
#pragma once

#include "cli/command.hpp"
#include "cli/context.hpp"
#include "worker/server.hpp"

namespace gpulab::cli {

inline constexpr const char* default_model = "h100";

inline constexpr std::string_view counters_need_a_gpu =
    "--counters needs a GPU, so all the counts below are the emulator's.\n";

Option device_option();
Option gpu_option();

void require_known_device(const Arguments& arguments);

// Opens what --device and --gpu ask for. `auto` says so if it has to take the emulator.
Worker& open_device(const Arguments& arguments, Context& context);

// The same, but null where that would be the emulator.
Worker* open_hardware(const Arguments& arguments, Context& context);

// For what only the emulator can show.
Worker& open_emulator(const Arguments& arguments, Context& context);

DeviceChoice emulator_choice(const Arguments& arguments);

// For commands that run nothing: the model that --gpu names, else this machine's card, else the
// default model.
GpuSpec target_gpu(const Arguments& arguments);

// How the worker reaches devices.
DeviceAccess device_access();

}  // namespace gpulab::cli
