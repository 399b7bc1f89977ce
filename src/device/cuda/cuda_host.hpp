#pragma once

#include "device/cuda/launcher.hpp"

namespace gpulab::cuda {

// Runs host code with the real runtime behind its calls.
void run_host_code(const HostCode& code, Launcher& launcher);

}  // namespace gpulab::cuda
