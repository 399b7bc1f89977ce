// How long the parts of a card take. Each figure describes the card, and none a kernel:
// bench/card.py measures them all.
#pragma once

#include "hardware/gpu_spec.hpp"

namespace gpulab {

struct Timings {
  double launch_us = 0;         // An empty kernel between two events.
  double next_launch_us = 0;    // Each further one.
  double host_call_us = 0;      // What the host takes to queue one.
  double round_trip_us = 0;     // To queue one and wait for it.
  double graph_node_us = 0;     // Each one of a graph.
  double child_latency_us = 0;  // From a kernel's launch of a kernel until that runs.
  double child_launch_us = 0;   // Each of many such launches.

  // In cycles of an SM.
  double block_interval = 0;    // Between the starts of two blocks.
  double block_turnaround = 0;  // From the end of a block until another runs in its place.
  double fp64_latency = 0;
  double shared_latency = 0;
  double l1_latency = 0;
  double l2_latency = 0;
  double dram_latency = 0;

  double l1_kib = 0;    // What it holds when no block uses shared memory.
  double l2_share = 0;  // Of L2, what data that all SMs use can fill.

  // What an SM does in a cycle.
  double fp64_lanes = 0;
  double fp16_lanes = 0;   // Each works on a pair.
  double tensor_fmas = 0;  // By mma.sync, of FP16 into FP32.

  double l2_read_gbs = 0;
  double l2_write_gbs = 0;
  double l2_atomics = 0;       // Billions of sectors a second, over all its slices.
  double atomic_ns = 0;        // One slice's time for one.
  double float_atomic_ns = 0;  // From one addition to the next in the same sector.
  double dram_efficiency = 0;  // The share of the peak that reading alone, or writing, reaches.
  double dram_gathers = 0;     // Billions of reads from random places a second.
  double dram_scatters = 0;    // The same for writes of whole sectors.

  // Between the host and the card.
  double copy_us = 0;  // A copy of a few bytes.
  double pinned_gbs = 0;
  double pageable_in_gbs = 0;
  double pageable_out_gbs = 0;
  double prefetch_gbs = 0;    // Of unified memory.
  double page_fault_gbs = 0;  // The same, when each page moves only as it is touched.

  bool is_measured = true;  // Else these are published figures, or an H100's where there are none.
};

// For a card that is not modelled, those of the nearest model.
Timings timings_of(const GpuSpec& gpu);

}  // namespace gpulab
