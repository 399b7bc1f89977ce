#pragma once

#include "device/abilities.hpp"

namespace gpulab {

struct RunOptions {
  std::uint64_t seed = 1;
  Cache cache = Cache::cold;
  double timeout_seconds = 60;
  bool once = false;           // One checked launch and no timing, for a profiler or a sanitizer.
  bool by_line = false;        // Keep the emulator's counters for each line, and its worst access.
  bool reviews = true;         // Let the driver add its metrics and figures, and save its files.
  bool analyses = true;        // Without them the emulator only makes the output, far more quickly.
  bool is_strict = false;      // A warning fails the row too.
  bool counters = false;       // Read a real card's own.
  bool counts_on_twin = true;  // Set the emulator's counters beside a measured time.
  bool other_orders = false;   // On the emulator, also try the blocks in other orders.
  std::optional<TraceRequest> trace;

  bool operator==(const RunOptions&) const = default;
};

}  // namespace gpulab
