#include "emulator/estimate.hpp"

#include <algorithm>
#include <numeric>

#include "emulator/observers/coalescing.hpp"

namespace gpulab::emulator {

Demands demands_of(const Launch& launch, Index longest_atomic_queue, const Rates& rates) {
  Counters total;
  Index issue_slots = 0;
  Index shuffles = 0;
  for (Pc pc = 0; pc < launch.counters.size(); ++pc) {
    const Op& op = launch.code.ops[pc];
    total += launch.counters[pc];
    issue_slots += launch.counters[pc].warp_instructions * op.issue_slots;
    shuffles += op.uses_crossbar ? launch.counters[pc].warp_instructions : 0;
  }
  const Index wavefronts = total.shared_wavefronts() + shuffles + total.global_lines +
                           total.local_load_requests + total.local_store_requests +
                           total.constant_replays;

  // Blocks are dealt out evenly, and the SM that gets the most finishes last.
  const Index blocks = launch.geometry.grid.count();
  const double busiest_share =
      static_cast<double>(ceil_div(blocks, launch.geometry.sm_count)) / static_cast<double>(blocks);
  const auto cycles = [&](Index count) {
    return static_cast<double>(count) / rates.clock_ghz / 1e3;
  };

  return {launch_us, static_cast<double>(total.dram_sectors * sector_bytes) / rates.dram_gbs / 1e3,
          busiest_share * cycles(wavefronts), cycles(longest_atomic_queue),
          busiest_share * cycles(issue_slots * warp_size / rates.fp32_lanes_per_sm)};
}

Estimate estimate(const std::vector<Demands>& launches) {
  Demands blamed{};
  for (const Demands& demands : launches) {
    const auto* const slowest = std::max_element(demands.begin() + 1, demands.end());
    blamed.front() += demands.front();
    blamed[slowest - demands.begin()] += *slowest;
  }
  return {std::accumulate(blamed.begin(), blamed.end(), 0.0),
          static_cast<Bottleneck>(std::ranges::max_element(blamed) - blamed.begin())};
}

}  // namespace gpulab::emulator
