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

void TrafficCounter::count_global(const Access& access, Counters& c) {
  const Touched sectors(access, sector_bytes);
  by_kind(access.kind, c.global_load_requests, c.global_store_requests, c.global_atomic_requests) +=
      access.continues ? 0 : 1;
  by_kind(access.kind, c.global_load_sectors, c.global_store_sectors, c.global_atomic_sectors) +=
      sectors.count();
  c.dram_sectors += cache_.touch(access, sectors.units());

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
  const int first = first_lane(access.lanes);
  const u32 shift = access.offsets[first] - pattern.offsets[first];
  const LaneMask moved_alike =
      lanes_where([&](int i) { return access.offsets[i] - pattern.offsets[i] == shift; });
  if (access.lanes != pattern.lanes || shift % bank_bytes != 0 ||
      (access.lanes & ~moved_alike) != 0) {
    pattern = {access.lanes, access.offsets, bank_cost(access)};
    consider(access, pattern.cost.wavefronts, pattern.cost.wavefronts - pattern.cost.conflicts);
  }

  ++by_kind(access.kind, c.shared_load_requests, c.shared_store_requests, c.shared_atomic_requests);
  by_kind(access.kind, c.shared_load_wavefronts, c.shared_store_wavefronts,
          c.shared_atomic_wavefronts) += pattern.cost.wavefronts;
  if (access.kind == AccessKind::load) c.shared_load_bank_conflicts += pattern.cost.conflicts;
  if (access.kind == AccessKind::store) c.shared_store_bank_conflicts += pattern.cost.conflicts;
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
