#include "emulator/observers/cache.hpp"

#include "emulator/observers/coalescing.hpp"

namespace gpulab::emulator {

constexpr u32 clock_period = u32{1} << 31;

Cache::Cache(Index bytes) : capacity_(static_cast<u32>(bytes / sector_bytes)), clock_(capacity_) {}

void Cache::touch(const Use& use, std::span<const u32> sectors, std::span<Counters> counters) {
  const auto& states =
      sectors_.try_emplace(use.region, ceil_div(use.region->size(), sector_bytes)).first->second;
  Index moved = 0;
  for (const u32 index : sectors) {
    Sector& sector = states[index];
    if ((clock_ - sector.arrival) % clock_period >= capacity_) {
      sector = {++clock_ % clock_period, false};
      moved += use.kind != AccessKind::store ? 1 : 0;
    }
    // It will be written back once, however often it is written while it stays.
    if (use.kind == AccessKind::load || sector.is_dirty) continue;
    sector.is_dirty = true;
    ++moved;
  }
  counters[use.pc].dram_sectors += moved;
}

Index Cache::bytes_of_state() const {
  Index bytes = 0;
  for (const auto& [region, states] : sectors_)
    bytes += static_cast<Index>(states.span().size_bytes());
  return bytes;
}

Cache Cache::copy() const {
  Cache twin(Index{capacity_} * sector_bytes);
  twin.clock_ = clock_;
  for (const auto& [region, states] : sectors_)
    twin.sectors_[region] = ZeroedArray<Sector>::copy_of(states.span());
  return twin;
}

void SectorLog::touch(const Use& use, std::span<const u32> sectors,
                      std::span<Counters> /*counters*/) {
  uses_.emplace_back(use, sectors.size());
  for (const u32 sector : sectors) sectors_.push_back(sector);
}

void SectorLog::replay(Cache& cache, std::span<Counters> counters) const {
  std::span rest = sectors_;
  for (const auto& [use, count] : uses_) {
    cache.touch(use, rest.first(count), counters);
    rest = rest.subspan(count);
  }
}

}  // namespace gpulab::emulator
