// Replays recorded blocks on one SM: each warp issues in order, and waits on a scoreboard.
#pragma once

#include "timing/machine_code.hpp"
#include "timing/memory_system.hpp"

namespace gpulab::timing {

// In cycles. Loops that the records cut short count at their true length.
struct Replay {
  double cycles = 0;
  double each_further_block = 0;
  double busy_for_each_block = 0;  // Of the busiest part.
  Bottleneck limiter = Bottleneck::latency;
  std::vector<Waits> waits;  // By Pc, summed over the warps.
  double clocked_cycles = 0;
};

// The SM holds `resident` of the blocks at once.
Replay replay(const Records& blocks, Index resident, MachineCode& code, const Timings& timings,
              MemorySystem& memory, const Footprint& footprint);

}  // namespace gpulab::timing
