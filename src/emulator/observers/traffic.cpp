#include "emulator/observers/traffic.hpp"

#include <fmt/core.h>

#include <utility>

#include "emulator/block.hpp"
#include "emulator/observers/coalescing.hpp"

namespace gpulab::emulator {
namespace {

Index& by_kind(AccessKind kind, Index& load, Index& store, Index& atomic) {
  return kind == AccessKind::load ? load : kind == AccessKind::store ? store : atomic;
}

}  // namespace

bool TrafficCounter::Pattern::follows(const Access& access, u32 unit_bytes) {
  const u32 now = access.shape != nullptr ? access.shape->version : 0;
  const u32 first = access.offsets[first_lane(access.lanes)];
  const u32 before = std::exchange(first_offset, first);
  const bool is_same = std::exchange(version, now) == now && now != 0;
  if (std::exchange(unit, unit_bytes) != unit_bytes || !is_same ||
      (first - before) % unit_bytes != 0)
    return false;
  if (unit_bytes == sector_bytes) sectors.move_by(first / sector_bytes - before / sector_bytes);
  return true;
}

void TrafficCounter::accessed(const Access& access) {
  if (access.stage == Stage::issued) return;
  Counters& counters = launch_.counters[access.pc];
  if (access.space() == ptx::Space::shared) {
    count_shared(access, counters);
  } else if (access.space() == ptx::Space::constant) {
    ++counters.constant_requests;
    counters.constant_replays += Touched(access, access.width).count() - 1;
  } else {
    count_global(access, counters);
  }
}

[[gnu::noinline]] void TrafficCounter::count_global(const Access& access, Counters& c) {
  Pattern& pattern = patterns_[access.pc];
  if (!pattern.follows(access, sector_bytes)) pattern.sectors = {access, sector_bytes};
  const Touched& sectors = pattern.sectors;
  by_kind(access.kind, c.global_load_requests, c.global_store_requests, c.global_atomic_requests) +=
      access.continues ? 0 : 1;
  by_kind(access.kind, c.global_load_sectors, c.global_store_sectors, c.global_atomic_sectors) +=
      sectors.count();
  cache_.touch({access.region, access.kind, access.pc}, sectors.units(), launch_.counters);

  u32 previous_line = ~u32{0};
  for (const u32 sector : sectors.units()) {
    c.global_lines +=
        std::exchange(previous_line, sector / sectors_per_line) != sector / sectors_per_line ? 1
                                                                                             : 0;
  }
  const Index enough = ceil_div(std::popcount(access.lanes) * Index{access.width}, sector_bytes);
  if (access.kind != AccessKind::atomic)
    c.global_excess_sectors += std::max<Index>(0, sectors.count() - enough);
  consider(access, sectors.count(), enough);
}

void TrafficCounter::count_shared(const Access& access, Counters& c) {
  Pattern& pattern = patterns_[access.pc];
  if (!pattern.follows(access, bank_bytes)) price_shared(access, pattern);

  const Index count = access.family != nullptr ? std::ssize(access.family->members) : 1;
  by_kind(access.kind, c.shared_load_requests, c.shared_store_requests, c.shared_atomic_requests) +=
      count;
  by_kind(access.kind, c.shared_load_wavefronts, c.shared_store_wavefronts,
          c.shared_atomic_wavefronts) += count * pattern.cost.wavefronts;
  if (access.kind == AccessKind::load)
    c.shared_load_bank_conflicts += count * pattern.cost.conflicts;
  if (access.kind == AccessKind::store) c.shared_store_bank_conflicts += pattern.cost.conflicts;
}

[[gnu::noinline]] void TrafficCounter::price_shared(const Access& access, Pattern& pattern) {
  pattern.cost = bank_cost(access);
  consider(access, pattern.cost.wavefronts, pattern.cost.wavefronts - pattern.cost.conflicts);
}

void TrafficCounter::consider(const Access& access, Index cost, Index least_cost) {
  if (worst_ && cost - least_cost <= worst_->cost - worst_->least_cost) return;

  const Warp& warp = *access.warp;
  const bool is_shared = access.space() == ptx::Space::shared;
  const ptx::SourceLine& source = launch_.source(access.pc);
  worst_ = {.file = source.file,
            .line = source.line,
            .is_shared = is_shared,
            .action = fmt::format(
                "warp {} of {} {} {} in its first lane", warp.index(),
                launch_.block_name(warp.block().index()), verb(access.kind),
                launch_.element_name(*access.region, access.offsets[first_lane(access.lanes)],
                                     access.width)),
            .width = access.width,
            .lanes_per_group = is_shared ? lanes_per_group(access) : warp_size,
            .cost = cost,
            .least_cost = least_cost};
  worst_->offsets.resize(warp_size);
  for (const int lane : each(access.lanes)) worst_->offsets[lane] = access.offsets[lane];
}

}  // namespace gpulab::emulator
