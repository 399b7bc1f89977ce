// What a real GPU counted itself, in passes of their own that are not timed.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "cupti/metrics.hpp"

namespace gpulab {

// Over all of a row's launches. Each is absent if the card cannot count it, or if there is nothing
// to divide by.
struct HardwareCounters {
  std::optional<double> achieved_occupancy;
  std::optional<double> dram_bytes, dram_gbs, l2_gbs;
  std::optional<double> l1_hit_rate, l2_hit_rate;
  std::optional<double> global_load_sectors, global_store_sectors, sectors_per_request;
  std::optional<double> bank_conflicts;
  std::map<std::string, double>
      stalls;  // The share of the warps' cycles, by NVIDIA's name for the reason.
};

HardwareCounters hardware_counters_of(std::span<const cupti::Reading> launches);

// How often the card found a warp at a source line, and the commonest reason.
struct LineSamples {
  std::string file;
  int line = 0;
  double share = 0;
  std::string stall;
};

}  // namespace gpulab
