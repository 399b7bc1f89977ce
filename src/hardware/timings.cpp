#include "hardware/timings.hpp"

#include <algorithm>
#include <map>

namespace gpulab {
namespace {

constexpr Timings h100{
    .launch_us = 2.85,
    .next_launch_us = 1.44,
    .host_call_us = 4.4,
    .round_trip_us = 11.4,
    .graph_node_us = 1,
    .child_latency_us = 10,
    .child_launch_us = 1,
    .block_interval = 155,
    .block_turnaround = 283,
    .fp64_latency = 8,
    .shared_latency = 23,
    .l1_latency = 33,
    .l2_latency = 281,
    .dram_latency = 680,
    .l1_kib = 224,
    .l2_share = 0.5,
    .fp64_lanes = 64,
    .fp16_lanes = 128,
    .tensor_fmas = 1300,
    .l2_read_gbs = 9050,
    .l2_write_gbs = 4615,
    .l2_atomics = 103,
    .atomic_ns = 0.73,
    .float_atomic_ns = 1.76,
    .dram_efficiency = 0.96,
    .dram_gathers = 45,
    .dram_scatters = 29,
    .copy_us = 3.6,
    .pinned_gbs = 55,
    .pageable_in_gbs = 10,
    .pageable_out_gbs = 18,
    .prefetch_gbs = 14,
    .page_fault_gbs = 6.6,
};

constexpr Timings h200{
    .launch_us = 2.85,
    .next_launch_us = 1.44,
    .host_call_us = 4.4,
    .round_trip_us = 11.4,
    .graph_node_us = 1,
    .child_latency_us = 10,
    .child_launch_us = 1,
    .block_interval = 155,
    .block_turnaround = 283,
    .fp64_latency = 8,
    .shared_latency = 23,
    .l1_latency = 33,
    .l2_latency = 281,
    .dram_latency = 680,
    .l1_kib = 224,
    .l2_share = 0.5,
    .fp64_lanes = 64,
    .fp16_lanes = 128,
    .tensor_fmas = 1300,
    .l2_read_gbs = 9050,
    .l2_write_gbs = 4615,
    .l2_atomics = 103,
    .atomic_ns = 0.73,
    .float_atomic_ns = 1.76,
    .dram_efficiency = 0.96,
    .dram_gathers = 45,
    .dram_scatters = 29,
    .copy_us = 3.6,
    .pinned_gbs = 55,
    .pageable_in_gbs = 10,
    .pageable_out_gbs = 18,
    .prefetch_gbs = 14,
    .page_fault_gbs = 6.6,
};

// Of a card that has not been measured. docs/estimate.md names the sources.
struct Published {
  double fp64_latency, l1_latency, l2_latency, dram_latency;
  double l1_kib, l2_share;
  double fp64_lanes, fp16_lanes, tensor_fmas;
  double l2_read_gbs, pinned_gbs;
};

// clang-format off
const std::map<std::string, Published> published{
    //           latency: fp64, L1, L2, DRAM   L1 KiB, L2 share   lanes: fp64, fp16; fmas   GB/s: L2, bus
    {"t4",      {48, 32, 188, 434,    64, 1.0,    2,  64,  512,   1270, 12.5}},
    {"a100",    { 8, 33, 200, 566,   168, 0.5,   32, 128, 1024,   4500, 25}},
    {"rtx3060", {48, 33, 215, 470,   112, 1.0,    2,  64,  256,   1000, 25}},
    {"rtx4090", {48, 35, 273, 571,   112, 1.0,    2,  64,  512,   5000, 25}},
    {"rtx5090", {48, 35, 358, 800,   112, 1.0,    2,  64,  512,   8700, 50}},
};
// clang-format on

// The other rates of L2 and of DRAM stand to their bandwidths as an H100's do.
Timings timings_from(const Published& known, const GpuSpec& gpu) {
  Timings all = h100;
  all.is_measured = false;
  all.fp64_latency = known.fp64_latency;
  all.l1_latency = known.l1_latency;
  all.l2_latency = known.l2_latency;
  all.dram_latency = known.dram_latency;
  all.l1_kib = known.l1_kib;
  all.l2_share = known.l2_share;
  all.fp64_lanes = known.fp64_lanes;
  all.fp16_lanes = known.fp16_lanes;
  all.tensor_fmas = known.tensor_fmas;
  all.pinned_gbs = known.pinned_gbs;
  for (double* rate : {&all.l2_read_gbs, &all.l2_write_gbs, &all.l2_atomics})
    *rate *= known.l2_read_gbs / h100.l2_read_gbs;
  for (double* rate : {&all.dram_gathers, &all.dram_scatters})
    *rate *= gpu.peak_bandwidth_gbs / gpu_model("h100").peak_bandwidth_gbs;
  for (double* rate :
       {&all.pageable_in_gbs, &all.pageable_out_gbs, &all.prefetch_gbs, &all.page_fault_gbs})
    *rate = std::min(*rate, 0.8 * known.pinned_gbs);
  return all;
}

}  // namespace

Timings timings_of(const GpuSpec& gpu) {
  const auto distance = [&](const GpuSpec& model) {
    return std::pair{std::abs(model.capability - gpu.capability),
                     std::abs(model.peak_bandwidth_gbs - gpu.peak_bandwidth_gbs)};
  };
  const GpuSpec model = std::ranges::min(gpu_models(), {}, distance);
  if (model.id == "h100") return h100;
  return model.id == "h200" ? h200 : timings_from(published.at(model.id), model);
}

}  // namespace gpulab
