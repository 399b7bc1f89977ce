// The counters that gpulab reads, by NVIDIA's names.
#pragma once

#include <array>
#include <cstddef>

namespace gpulab::cupti {

enum class Metric {
  nanoseconds,
  occupancy_percent,
  dram_bytes,
  l2_sectors,
  l2_hits,
  l2_misses,
  l1_hits,
  l1_misses,
  load_requests,
  store_requests,
  load_sectors,
  store_sectors,
  bank_conflicts,
  warp_cycles,
  first_stall,  // All the rest are the cycles in which warps stalled, each for one reason.
};

inline constexpr std::array metric_names{
    "gpu__time_duration.sum",
    "sm__warps_active.avg.pct_of_peak_sustained_active",
    "dram__bytes.sum",
    "lts__t_sectors.sum",
    "lts__t_sectors_lookup_hit.sum",
    "lts__t_sectors_lookup_miss.sum",
    "l1tex__t_sectors_lookup_hit.sum",
    "l1tex__t_sectors_lookup_miss.sum",
    "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum",
    "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum",
    "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
    "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
    "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum",
    "smsp__warps_active.sum",
    "smsp__warps_issue_stalled_long_scoreboard.sum",
    "smsp__warps_issue_stalled_short_scoreboard.sum",
    "smsp__warps_issue_stalled_wait.sum",
    "smsp__warps_issue_stalled_barrier.sum",
    "smsp__warps_issue_stalled_membar.sum",
    "smsp__warps_issue_stalled_not_selected.sum",
    "smsp__warps_issue_stalled_math_pipe_throttle.sum",
    "smsp__warps_issue_stalled_mio_throttle.sum",
    "smsp__warps_issue_stalled_lg_throttle.sum",
    "smsp__warps_issue_stalled_drain.sum",
    "smsp__warps_issue_stalled_branch_resolving.sum",
};

// A program's launches cost more to count, since CUPTI saves and restores memory for each.
inline constexpr std::size_t most_launches = 512, most_launches_of_program = 64;

// Of one launch. What the chip cannot count is NaN.
struct Reading : std::array<double, metric_names.size()> {
  double of(Metric metric) const { return (*this)[static_cast<std::size_t>(metric)]; }
};

}  // namespace gpulab::cupti
