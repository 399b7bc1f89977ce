#include "emulator/observers/cache.hpp"

#include "emulator/observers/coalescing.hpp"

namespace gpulab::emulator {

constexpr u32 clock_period = u32{1} << 31;

Cache::Cache(Index bytes) : capacity_(static_cast<u32>(bytes / sector_bytes)), clock_(capacity_) {}

const ZeroedArray<Cache::Sector>& Cache::states_of(const Region& region) {
  return sectors_.try_emplace(&region, ceil_div(region.size(), sector_bytes)).first->second;
}

void Cache::prefetch(const Region& region, std::span<const u32> sectors) {
  const auto& states = states_of(region);
  for (const u32 index : sectors) __builtin_prefetch(&states[index]);
}

void Cache::touch(const Use& use, std::span<const u32> sectors, std::span<Counters> counters) {
  const auto& states = states_of(*use.region);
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
  constexpr std::size_t lead = 32;
  std::span rest = sectors_, ahead = rest;
  for (std::size_t k = 0; k < uses_.size() + lead; ++k) {
    if (k < uses_.size()) {
      const auto& [use, count] = uses_[k];
      cache.prefetch(*use.region, ahead.first(count));
      ahead = ahead.subspan(count);
    }
    if (k < lead) continue;
    const auto& [use, count] = uses_[k - lead];
    cache.touch(use, rest.first(count), counters);
    rest = rest.subspan(count);
  }
}

}  // namespace gpulab::emulator
