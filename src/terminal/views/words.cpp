#include "terminal/views/words.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "hardware/timings.hpp"

namespace gpulab {

std::string_view words_for(Limiter limiter) {
  switch (limiter) {
    case Limiter::warps: return "warps";
    case Limiter::registers: return "registers";
    case Limiter::shared_memory: return "shared memory";
    case Limiter::blocks: break;
  }
  return "blocks";
}

std::string_view abbreviation_of(Limiter limiter) {
  if (limiter == Limiter::registers) return "regs";
  return limiter == Limiter::shared_memory ? "smem" : words_for(limiter);
}

std::string_view words_for(Bound bound) { return bound == Bound::at_most ? "at most" : "at least"; }

std::string words_of_id(std::string_view id) {
  return replace_all(replace_all(id, "-", " "), "_", " ");
}

std::string describe(const GpuSpec& gpu) {
  return fmt::format("{} ({}, {} SMs, {:.0f} GB/s)", gpu.name, gpu.arch(), gpu.sm_count,
                     gpu.peak_bandwidth_gbs);
}

std::string describe(const DeviceInfo& device) {
  switch (device.kind) {
    case DeviceKind::cuda: return describe(device.gpu);
    case DeviceKind::emulator: return "Emulated " + describe(device.gpu);
    case DeviceKind::opencl: break;
  }
  return fmt::format("{} (OpenCL by {}, {}, {} compute units)", device.gpu.name, device.toolkit,
                     device.is_gpu ? "a GPU" : "not a GPU", device.gpu.sm_count);
}

std::string device_heading(const DeviceInfo& device) {
  if (device.measures_time()) return describe(device) + "\n";
  return fmt::format("{}; ~ marks an estimate{}\n", describe(device),
                     timings_of(device.gpu).is_measured ? "" : ", from published figures");
}

}  // namespace gpulab
