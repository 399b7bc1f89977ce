// What a device saw while it ran some kernels.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <numeric>
#include "core/random.hpp"
#include "results/counters.hpp"
#include "results/estimate.hpp"
#include "results/finding.hpp"
#include "results/hardware_counters.hpp"

namespace gpulab {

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

// An order in which the emulator runs blocks and warps. CUDA promises none.
struct RunOrder {
  enum class Kind {
    by_index,
    reversed,
    shuffled,  // They also take turns at each atomic or volatile access.
  };
  Kind kind = Kind::by_index;
  std::uint64_t seed = 0;
  // One SM takes all the blocks, so that a small grid has to queue as a large one does.
  bool is_crowded = false;

  // Which of `count` things comes k-th.
  Index at(Index k, Index count) const {
    if (kind != Kind::shuffled) return kind == Kind::reversed ? count - 1 - k : k;
    auto step = static_cast<Index>(random_bits(seed, 0) % count);
    while (std::gcd(step, count) != 1) ++step;
    return (static_cast<Index>(random_bits(seed, 1) % count) + k * step) % count;
  }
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
  std::vector<LineTime> times;
  std::vector<LineSamples> samples;
  std::optional<AccessPicture> worst_access;
  std::vector<TraceStep> trace;
};

// What only the emulator can tell.
struct Analysis {
  Observations seen;
  Counters counters;
  Estimate estimate;
  std::string doubt;  // Why a sample of the blocks may not stand for them all.
  Profile profile;
  bool returned_before_barrier = false;
};

}  // namespace gpulab
