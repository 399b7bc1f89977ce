// From counts to a time. docs/emulator.md compares it with measurements, and lists what it ignores.
#pragma once

#include "emulator/launch.hpp"
#include "hardware/gpu_spec.hpp"

namespace gpulab::emulator {

inline constexpr double launch_us = 3;  // An empty kernel between two events.

// The figures of the modelled GPU. None is fitted to a kernel.
struct Rates {
  double clock_ghz = 1;
  double dram_gbs = 1;
  Index fp32_lanes_per_sm = 128;
  Index l2_bytes = 0;
};

inline Rates rates_of(const GpuSpec& gpu) {
  return {gpu.clock_ghz, gpu.peak_bandwidth_gbs, gpu.fp32_lanes_per_sm(), gpu.l2_bytes};
}

// The microseconds that each Bottleneck would need if it were the only one.
using Demands = std::array<double, names_of(Bottleneck{}).size()>;

Demands demands_of(const Launch& launch, Index longest_atomic_queue, const Rates& rates);

// Each launch takes the cost of launching, and then as long as its slowest part. The limiter is
// the one that accounts for most of the total.
Estimate estimate(const std::vector<Demands>& launches);

}  // namespace gpulab::emulator
