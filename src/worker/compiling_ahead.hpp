// The emulator spends much of a first run waiting for the compiler. So, while the worker runs one
// row, the front end compiles the kernels of later rows into the cache on disk.
#pragma once

#include <thread>

#include "runner/plan.hpp"

namespace gpulab {

// The course and the rows must outlive the thread. It does nothing for a real device, whose times
// it could disturb.
std::jthread compile_ahead(const Course& course, std::span<const Row> rows,
                           const DeviceInfo& device);

}  // namespace gpulab
