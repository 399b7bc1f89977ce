// What the timing model says of a run. It is never a measurement.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <string>
#include <string_view>

namespace gpulab {

// The part of the GPU that is busiest; or `latency`, if warps leave all of them idle as they wait.
enum class Bottleneck {
  launch,
  dram,
  l1,
  atomics,
  issue,
  l2,
  latency,
  blocks,
  integer,
  fp64,
  special,
  tensor,
  constant,
  bus,
  host,
};

constexpr auto names_of(Bottleneck /*tag*/) {
  return std::to_array<std::string_view>({"launch", "dram", "l1", "atomics", "issue", "l2",
                                          "latency", "blocks", "integer", "fp64", "special",
                                          "tensor", "constant", "bus", "host"});
}

struct Estimate {
  double time_us = 0;
  Bottleneck limiter{};
  // Between a warp's first and last reading of clock64(), which in the emulator merely advances.
  double clocked_cycles = 0;
};

// Why a warp is not yet at its next instruction.
enum class Wait { turn, result, unit, branch, barrier, shared, constant, l1, l2, dram, atomics };

constexpr auto names_of(Wait /*tag*/) {
  return std::to_array<std::string_view>({"turn", "result", "unit", "branch", "barrier", "shared",
                                          "constant", "l1", "l2", "dram", "atomics"});
}

struct Waits : std::array<double, names_of(Wait{}).size()> {
  double sum() const { return std::accumulate(begin(), end(), 0.0); }
  Wait longest() const { return static_cast<Wait>(std::ranges::max_element(*this) - begin()); }
  void add(const Waits& other, double factor = 1) {
    for (std::size_t k = 0; k < size(); ++k) (*this)[k] += factor * other[k];
  }
};

// A source line's part of an estimate.
struct LineTime {
  std::string file;
  int line = 0;
  Waits microseconds{};
};

}  // namespace gpulab
