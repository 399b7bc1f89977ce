// What a device saw while it ran some kernels.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "results/counters.hpp"
#include "results/finding.hpp"

namespace gpulab {

enum class Bottleneck { launch, dram, l1, atomics, issue };

constexpr auto names_of(Bottleneck /*tag*/) {
  return std::to_array<std::string_view>({"launch", "dram", "l1", "atomics", "issue"});
}

struct Estimate {
  double time_us = 0;
  Bottleneck limiter{};
};

struct LineCounters {
  std::string file;
  int line = 0;
  Counters counters;
};

// One memory instruction of one warp.
struct AccessPicture {
  std::string file;
  int line = 0;
  bool is_shared = false;
  std::string action;  // "warp 0 of block 3 reads tile[0] in its first lane".
  Index width = 0;     // Bytes a lane.
  Index lanes_per_group = warp_size;
  Index cost = 0;  // In wavefronts if shared, else in sectors.
  Index least_cost = 0;
  std::vector<std::optional<Index>> offsets;  // In bytes, for each lane that took part.
};

struct TraceRequest {
  Index block = 0;
  Index warp = 0;
  Index steps = 0;

  bool operator==(const TraceRequest&) const = default;
};

struct TracedRegister {
  std::string name;
  std::vector<std::string> values;  // Of the active lanes.
};

struct TraceStep {
  std::string file;
  int line = 0;
  std::string instruction;
  std::uint32_t active = 0;       // Bit i is lane i.
  std::uint32_t guarded_off = 0;  // On the same path, but with a false predicate.
  std::vector<TracedRegister> written;
};

// What every device can tell.
struct Observations {
  std::vector<Finding> findings;
  std::string output;  // What the kernels printed.
};

// What `profile` shows.
struct Profile {
  std::vector<LineCounters> lines;
  std::optional<AccessPicture> worst_access;
  std::vector<TraceStep> trace;
};

// What only the emulator can tell.
struct Analysis {
  Observations seen;
  Counters counters;
  Estimate estimate;
  Profile profile;
};

}  // namespace gpulab
