#include "emulator/observers/cache.hpp"

#include <algorithm>
#include <utility>

#include "emulator/observers/coalescing.hpp"

namespace gpulab::emulator {

Cache::Cache(Index bytes) : capacity_(static_cast<u32>(bytes / sector_bytes)), clock_(capacity_) {}

Index Cache::touch(const Access& access, std::span<const u32> sectors) {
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

}  // namespace gpulab::emulator
