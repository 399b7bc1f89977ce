#include "emulator/observers/cache.hpp"

#include <algorithm>
#include <utility>

#include "emulator/observers/coalescing.hpp"

namespace gpulab::emulator {

Cache::Cache(Index bytes) : capacity_(static_cast<u32>(bytes / sector_bytes)), clock_(capacity_) {}

Index Cache::touch(const Access& access, std::span<const u32> sectors) {
  if (access.kind == AccessKind::atomic) count_atomics(access);
  const auto& states =
      sectors_.try_emplace(access.region, ceil_div(access.region->size(), sector_bytes))
          .first->second;

  Index moved = 0;
  for (const u32 index : sectors) {
    Sector& sector = states[index];
    if (clock_ - sector.arrival >= capacity_) {
      sector = {.arrival = ++clock_};
      moved += access.reads() ? 1 : 0;
    }
    // It will be written back once, however often it is written while it stays.
    if (access.writes() && !std::exchange(sector.is_dirty, true)) ++moved;
  }
  return moved;
}

Index Cache::take_longest_queue() {
  updates_.clear();
  return std::exchange(longest_queue_, 0);
}

void Cache::count_atomics(const Access& access) {
  const auto& counts =
      updates_.try_emplace(access.region, ceil_div(access.region->size(), 4)).first->second;
  for (const int lane : each(access.lanes)) {
    longest_queue_ = std::max<Index>(longest_queue_, ++counts[access.offsets[lane] / 4]);
  }
}

}  // namespace gpulab::emulator
