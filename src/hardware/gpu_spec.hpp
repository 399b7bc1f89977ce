// The figures of a GPU that occupancy, peaks and estimates depend on.
#pragma once

#include <string>
#include <vector>

#include "core/geometry.hpp"

namespace gpulab {

// True of every GPU that CUDA 12.8 and later build for.
inline constexpr Index max_threads_per_block = 1024;
inline constexpr Index max_registers_per_thread = 255;
inline constexpr Index registers_per_sm = 65536;
inline constexpr Index default_shared_per_block = 48 << 10;
inline constexpr Dim3 max_block{1024, 1024, 64};
inline constexpr Dim3 max_grid{2147483647, 65535, 65535};

inline constexpr Index max_local_bytes = 512 << 10;  // For each thread, as is the stack.
inline constexpr Index default_stack_bytes = 1024;
inline constexpr Index printf_buffer_bytes = 1 << 20;

struct GpuSpec {
  std::string id;  // What --gpu calls it; empty for a real card.
  std::string name;
  int capability = 0;  // 90 for compute capability 9.0. OpenCL tells neither it nor the peaks.
  int sm_count = 0;
  int max_threads_per_sm = 0;
  Index shared_per_sm = 0;
  Index max_shared_per_block = 0;
  Index l2_bytes = 0;
  Index memory_bytes = 0;
  double clock_ghz = 0;
  double peak_bandwidth_gbs = 0;
  bool has_watchdog = false;  // It drives a display, and so stops a kernel after about two seconds.
  bool migrates_pages = true;  // Of unified memory, on demand. Under WSL2 it does not.

  std::string arch() const {
    return capability == 0 ? "opencl" : "sm_" + std::to_string(capability);
  }
  // Hopper's own instructions assemble only for its "a" architecture.
  std::string compiler_arch() const { return capability == 90 ? "sm_90a" : arch(); }

  // The labs' usual sizes would not fit it, or would come too near its watchdog.
  bool is_small() const {
    return capability != 0 && (memory_bytes < Index{10} << 30 || (has_watchdog && sm_count < 80));
  }

  int max_warps_per_sm() const { return max_threads_per_sm / warp_size; }
  int fp32_lanes_per_sm() const { return capability <= 80 ? 64 : 128; }
  double peak_gflops() const { return 2.0 * sm_count * fp32_lanes_per_sm() * clock_ghz; }
};

const std::vector<GpuSpec>& gpu_models();

// Throws a UsageError that lists the models.
const GpuSpec& gpu_model(std::string_view id);

}  // namespace gpulab
