#include "hardware/timings.hpp"

#include <algorithm>
#include <map>

namespace gpulab {
namespace {

constexpr Timings h100{
    .launch_us = 3.232,
    .next_launch_us = 1.871,
    .host_call_us = 3.783,
    .round_trip_us = 9.322,
    .graph_node_us = 0.9625,
    .child_latency_us = 10.14,
    .child_launch_us = 0.2508,
    .block_interval = 159,
    .block_turnaround = 287.7,
    .fp64_latency = 8.219,
    .shared_latency = 23.07,
    .l1_latency = 32.07,
    .l2_latency = 282.3,
    .dram_latency = 658.9,
    .l1_kib = 240,
    .l2_share = 0.6875,
    .fp64_lanes = 62.81,
    .fp16_lanes = 111.9,
    .tensor_fmas = 1226,
    .l2_read_gbs = 8310,
    .l2_write_gbs = 4120,
    .l2_atomics = 90.02,
    .atomic_ns = 0.7333,
    .float_atomic_ns = 1.759,
    .dram_efficiency = 0.9453,
    .dram_gathers = 32.19,
    .dram_scatters = 26.32,
    .copy_us = 2.405,
    .pinned_gbs = 55,
    .pageable_in_gbs = 8.591,
    .pageable_out_gbs = 13.14,
    .prefetch_gbs = 22.73,
    .page_fault_gbs = 7.745,
};

constexpr Timings h200{
    .launch_us = 2.688,
    .next_launch_us = 1.361,
    .host_call_us = 4.039,
    .round_trip_us = 9.639,
    .graph_node_us = 0.6788,
    .child_latency_us = 9.334,
    .child_launch_us = 0.2463,
    .block_interval = 158.4,
    .block_turnaround = 287.1,
    .fp64_latency = 8.212,
    .shared_latency = 23.08,
    .l1_latency = 32.08,
    .l2_latency = 279.4,
    .dram_latency = 630.6,
    .l1_kib = 240,
    .l2_share = 0.6875,
    .fp64_lanes = 62.78,
    .fp16_lanes = 112.2,
    .tensor_fmas = 1227,
    .l2_read_gbs = 9785,
    .l2_write_gbs = 4821,
    .l2_atomics = 105.6,
    .atomic_ns = 0.7317,
    .float_atomic_ns = 1.755,
    .dram_efficiency = 0.9531,
    .dram_gathers = 39.64,
    .dram_scatters = 30.05,
    .copy_us = 2.322,
    .pinned_gbs = 53.89,
    .pageable_in_gbs = 7.535,
    .pageable_out_gbs = 14.4,
    .prefetch_gbs = 22.87,
    .page_fault_gbs = 7.884,
};

// Of a card that has not been measured. docs/estimate.md says how far they can be trusted.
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
    {"rtx3050", {48, 33, 215, 470,   112, 1.0,    2,  64,  256,    560, 12.5}},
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
