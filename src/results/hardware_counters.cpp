#include "results/hardware_counters.hpp"

#include <cmath>

#include "core/text.hpp"

namespace gpulab {

HardwareCounters hardware_counters_of(std::span<const cupti::Reading> launches) {
  using enum cupti::Metric;
  cupti::Reading sum{};
  double occupied_nanoseconds = 0;
  for (const cupti::Reading& launch : launches) {
    for (std::size_t k = 0; k < sum.size(); ++k) sum[k] += launch[k];
    occupied_nanoseconds += launch.of(nanoseconds) * launch.of(occupancy_percent) / 100;
  }
  const auto known = [](double value) {
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
  };
  HardwareCounters counters{
      .achieved_occupancy = known(occupied_nanoseconds / sum.of(nanoseconds)),
      .dram_bytes = known(sum.of(dram_bytes)),
      .dram_gbs = known(sum.of(dram_bytes) / sum.of(nanoseconds)),
      .l2_gbs = known(32 * sum.of(l2_sectors) / sum.of(nanoseconds)),
      .l1_hit_rate = known(sum.of(l1_hits) / (sum.of(l1_hits) + sum.of(l1_misses))),
      .l2_hit_rate = known(sum.of(l2_hits) / (sum.of(l2_hits) + sum.of(l2_misses))),
      .global_load_sectors = known(sum.of(load_sectors)),
      .global_store_sectors = known(sum.of(store_sectors)),
      .sectors_per_request = known((sum.of(load_sectors) + sum.of(store_sectors)) /
                                   (sum.of(load_requests) + sum.of(store_requests))),
      .bank_conflicts = known(sum.of(bank_conflicts))};
  for (auto k = static_cast<std::size_t>(first_stall); k < sum.size(); ++k) {
    const std::string reason = replace_all(
        replace_all(cupti::metric_names.at(k), "smsp__warps_issue_stalled_", ""), ".sum", "");
    if (const auto share = known(sum[k] / sum.of(warp_cycles))) counters.stalls[reason] = *share;
  }
  return counters;
}

}  // namespace gpulab
