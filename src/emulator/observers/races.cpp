#include "emulator/observers/races.hpp"

#include <fmt/core.h>

#include "emulator/block.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::size_t most_deferred_reads = 4096;

// Settles the common cases: no earlier access, the same thread, or a barrier between.
struct Vantage {
  ThreadId thread;
  Time barrier_time;
  bool is_shared;  // Then whatever is older than the barrier is over, whichever block it was.

  bool follows(const Visit& earlier) const {
    return earlier.time == 0 || earlier.thread == thread ||
           (earlier.time < barrier_time &&
            (is_shared || block_of(earlier.thread) == block_of(thread)));
  }
};

// Keeps, beside the new read, the older one that a later write is least likely to be ordered with:
// that of the farthest thread.
void add_reader(Readers& readers, const Visit& visit, const Vantage& vantage) {
  const auto distance = [&](const Visit& other) {
    if (vantage.follows(other)) return 0;
    return block_of(other.thread) != block_of(visit.thread) ? 3
           : warp_of(other.thread) != warp_of(visit.thread) ? 2
                                                            : 1;
  };
  if (distance(readers[0]) >= distance(readers[1])) readers[1] = readers[0];
  readers[0] = visit;
}

bool may_meet(const Visit& a, const Visit& b) {
  const Strength weaker = std::min<Strength>(a.strength, b.strength);
  return weaker == Strength::strong ||
         (weaker == Strength::within_warp && warp_of(a.thread) == warp_of(b.thread));
}

std::string_view advice(ThreadId a, ThreadId b) {
  if (block_of(a) != block_of(b)) return "and nothing orders two blocks";
  return warp_of(a) != warp_of(b) ? "with no barrier between"
                                  : "with no barrier or __syncwarp between";
}

}  // namespace

void RaceCheck::block_started(const Block& block) {
  phases_.resize(std::max(phases_.size(), block.slot() + 1));
  phases_[block.slot()].has_written = false;
  phases_[block.slot()].deferred_reads.clear();
}

void RaceCheck::barrier_passed(const BarrierPass& pass) {
  if (pass.is_whole_block) block_started(pass.block);
}

void RaceCheck::accessed(const Access& access) {
  if (access.region->is_read_only) return;
  const bool is_strong = access.strength != Strength::plain;
  if (is_strong && access.reads()) ordering_.acquire(access);

  if (access.space() != ptx::Space::shared) {
    check(access, ordering_.now());
  } else if (Phase& phase = phases_[access.warp->block().slot()];
             access.writes() || phase.has_written) {
    settle(phase);
    phase.has_written = true;
    check(access, ordering_.now());
  } else {
    if (phase.deferred_reads.size() == most_deferred_reads) settle(phase);
    phase.deferred_reads.emplace_back(access, ordering_.now());
  }

  if (is_strong && access.writes()) ordering_.release(access);
}

void RaceCheck::settle(Phase& phase) {
  for (const auto& [read, time] : phase.deferred_reads) check(read, time);
  phase.deferred_reads.clear();
}

void RaceCheck::check(const Access& access, Time time) {
  Shadow& shadow = shadows_[access.region];
  shadow.prepare(*access.region, access.width, access.writes());
  const u32 cells = shadow.cells_in(access.width);
  const ThreadId first_thread = thread_id(*access.warp);
  Vantage vantage{0, ordering_.barrier_time(access.warp->block()),
                  access.space() == ptx::Space::shared};
  Visit visit{0, time, access.pc, access.strength, access.kind == AccessKind::atomic};

  for (const int lane : each(access.lanes)) {
    visit.thread = vantage.thread = first_thread + lane;
    const auto compare = [&](u32 cell, const Visit& earlier, bool earlier_writes) {
      if (vantage.follows(earlier) || may_meet(earlier, visit)) return;
      examine(access, lane, shadow.offset_of(cell), earlier, earlier_writes);
    };

    const u32 first = shadow.first_cell(access.offsets[lane]);
    for (u32 cell = first; cell < first + cells; ++cell) {
      // Threads that all store one value, as in `found = true`, do no harm in any order.
      const bool is_harmless = access.kind == AccessKind::store && !has(access.changed, lane);
      if (!shadow.writers.empty() && !is_harmless) compare(cell, shadow.writers[cell], true);
      if (!access.writes()) {
        add_reader(shadow.readers[cell], visit, vantage);
        continue;
      }
      shadow.writers[cell] = visit;
      if (shadow.readers.empty()) continue;
      for (const Visit& reader : shadow.readers[cell]) compare(cell, reader, false);
    }
  }
}

void RaceCheck::examine(const Access& access, int lane, u32 offset, const Visit& earlier,
                        bool earlier_writes) {
  const Pc earlier_pc = earlier.pc;
  if (reported_.contains({access.pc, earlier_pc}) ||
      ordering_.is_ordered_otherwise(earlier.thread, earlier.time, *access.warp, lane)) {
    return;
  }
  reported_.emplace(access.pc, earlier_pc);

  const auto kind =
      access.space() == ptx::Space::shared ? FindingKind::shared_race : FindingKind::global_race;
  const auto place = launch_.array_at(*access.region, offset, access.width);
  if (place.first.name == reserved_shared_name) return;
  launch_.findings.report(
      {kind, launch_.source(access.pc), place.first.name, launch_.source(earlier_pc)}, [&] {
        const auto earlier_kind = earlier.is_atomic ? AccessKind::atomic
                                  : earlier_writes  ? AccessKind::store
                                                    : AccessKind::load;
        return fmt::format("{} {} {} while {} {} it at {}, {}", access.warp->thread_name(lane),
                           verb(access.kind), place.first.element(place.second),
                           launch_.thread_name(block_of(earlier.thread), earlier.thread % 1024),
                           verb(earlier_kind), launch_.line_name(earlier_pc, access.pc),
                           advice(earlier.thread, thread_id(*access.warp, lane)));
      });
}

}  // namespace gpulab::emulator
