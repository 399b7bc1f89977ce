// How many blocks of a kernel fit on one multiprocessor, and what stops more from fitting.
#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string_view>

#include "core/names.hpp"
#include "hardware/gpu_spec.hpp"

namespace gpulab {

enum class Limiter { warps, registers, shared_memory, blocks };

constexpr auto names_of(Limiter /*tag*/) {
  return std::to_array<std::string_view>({"warps", "registers", "shared_memory", "blocks"});
}

struct BlockNeeds {
  Index threads = 0;
  Index registers_per_thread = 0;
  Index shared_bytes = 0;
};

struct Occupancy {
  double theoretical = 0;  // Resident warps over the most that an SM holds.
  int blocks_per_sm = 0;
  Limiter limiter{};
  std::optional<double>
      achieved;  // The same as a GPU counted it, over the time that its SMs were active.
};

inline constexpr int no_limit = std::numeric_limits<int>::max();

// The blocks that each resource alone would allow, by Limiter.
std::array<int, 4> block_limits(const GpuSpec& gpu, const BlockNeeds& needs);

Occupancy calculate_occupancy(const GpuSpec& gpu, const BlockNeeds& needs);

double resident_share(const GpuSpec& gpu, Index threads_per_block, int blocks_per_sm);

}  // namespace gpulab
