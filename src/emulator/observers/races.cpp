#include "emulator/observers/races.hpp"

#include <fmt/core.h>

#include <ranges>

#include "emulator/block.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::size_t most_deferred = 4096;

}  // namespace

void RaceCheck::block_started(const Block& block) {
  phases_.resize(std::max(phases_.size(), block.slot() + 1));
  Phase& phase = phases_[block.slot()];
  phase.use = Phase::Use::reading;
  phase.deferred.clear();
  phase.has_settled = false;
  ++phase.number;
  phase.last_written.resize(block.shared().size() / 4);
}

void RaceCheck::barrier_passed(const BarrierPass& pass) {
  if (pass.is_whole_block) block_started(pass.block);
}

void RaceCheck::accessed(const Access& access) {
  if (access.region->is_read_only) return;
  if (access.space() == ptx::Space::shared && access.kind == AccessKind::load &&
      !access.is_strong()) {
    Phase& phase = phases_[access.warp->block().slot()];
    if (phase.use == Phase::Use::reading) return defer(phase, access);
  }
  watch(access);
}

bool RaceCheck::accepts_family(const Access& first) {
  Phase& phase = phases_[first.warp->block().slot()];
  if (phase.use == Phase::Use::reading) defer(phase, first);
  return phase.use == Phase::Use::reading;
}

[[gnu::noinline]] void RaceCheck::watch(const Access& access) {
  using enum Phase::Use;
  const bool is_shared = access.space() == ptx::Space::shared;
  if (!is_shared && written_buffers != nullptr &&
      std::ranges::count(*written_buffers, access.region) == 0)
    return;
  const bool is_strong = access.is_strong();
  if (is_strong) report_.note_signal(access, ordering_.now());
  if (is_strong && access.reads()) ordering_.acquire(access);

  if (is_shared) {
    Phase& phase = phases_[access.warp->block().slot()];
    const bool only_writes = phase.use == writing ||
                             (phase.use == reading && phase.deferred.empty() && !phase.has_settled);
    phase.use = !access.writes() && phase.use == reading           ? reading
                : only_writes && writes_fresh_words(phase, access) ? writing
                                                                   : both;
    if (phase.use == both) settle(phase);
    phase.use == both ? check(access, ordering_.now()) : defer(phase, access);
  } else {
    check(access, ordering_.now());
  }

  if (is_strong && access.writes()) ordering_.release(access);
}

bool RaceCheck::writes_fresh_words(Phase& phase, const Access& store) {
  if (store.kind != AccessKind::store || store.is_strong() || store.width < 4 ||
      store.stage != Stage::whole)
    return false;
  const u32 number = phase.number;
  u32 clashes = 0;
  const auto claim = [&](u32 offset, u32 words) {
    u32* const stamps = &phase.last_written[offset / 4];
    for (u32 k = 0; k < words; ++k) clashes |= std::exchange(stamps[k], number) == number ? 1 : 0;
  };
  if (store.is_one_row()) claim(store.offsets[0], warp_size);
  for (const int lane : each(store.is_one_row() ? 0 : store.lanes))
    claim(store.offsets[lane], store.width / 4);
  return clashes == 0;
}

void RaceCheck::defer(Phase& phase, const Access& access) {
  if (phase.deferred.size() == most_deferred) [[unlikely]]
    make_room(phase);
  phase.deferred.emplace_back(access, ordering_.now());
}

// A loop that reads the same places again and again need be remembered only once.
[[gnu::noinline]] void RaceCheck::make_room(Phase& phase) {
  std::vector<const Access*> latest(launch_.code.ops.size());
  for (auto& [access, time] : phase.deferred | std::views::reverse) {
    const Access* const later = std::exchange(latest[access.pc], &access);
    const bool is_repeated = later != nullptr && later->warp == access.warp &&
                             later->lanes == access.lanes && later->family == access.family &&
                             later->offsets == access.offsets;
    if (is_repeated) time = 0;
  }
  std::erase_if(phase.deferred, [](const auto& entry) { return entry.second == 0; });
  if (phase.deferred.size() < most_deferred / 2) return;
  settle(phase);
  phase.has_settled = true;
}

[[gnu::noinline]] void RaceCheck::settle(Phase& phase) {
  for (auto& [access, time] : phase.deferred) {
    access.shape = nullptr;
    if (access.family == nullptr) {
      check(access, time);
      continue;
    }
    Access each_load = access;
    for (const LoadFamily::Member& member : access.family->members) {
      each_load.pc = member.pc;
      each_load.offsets =
          make_lanes([&, &first = access](int i) { return first.offsets[i] + member.distance; });
      check(each_load, time);
    }
  }
  phase.deferred.clear();
}

void RaceCheck::check(const Access& access, Time time) {
  const Op& op = launch_.code.ops[access.pc];
  // An atomic that changes nothing is a way to read, as in `while (atomicAdd(flag, 0) == 0)`.
  const LaneMask polling =
      access.kind == AccessKind::atomic && op.is_result_used ? access.lanes & ~access.changed : 0;
  if (polling != access.lanes)
    check_lanes(access, access.lanes & ~polling, manner_of(access.kind, access.strength, op), time);
  if (polling != 0)
    check_lanes(access, polling, manner_of(AccessKind::load, access.strength, op), time);
}

[[gnu::flatten]] void RaceCheck::check_lanes(const Access& access, LaneMask lanes, Manner manner,
                                             Time time) {
  Shadow& shadow = shadows_[access.region];
  History& own = shadow.prepare(*access.region, access.width, manner);

  // Threads that all store one value, as in `found = true`, do no harm in any order.
  const LaneMask repeating =
      access.kind == AccessKind::store && access.stage != Stage::issued ? ~access.changed : 0;
  const bool keeps_all = launch_.code.orders_finely && manner != Manner::cached_read;

  const ThreadId first_thread = thread_id(*access.warp);
  const u32 cells = shadow.cells_in(access.width);
  const Time barrier_time = ordering_.barrier_time(access.warp->block());
  const bool is_shared = access.space() == ptx::Space::shared;
  const auto for_each_cell = [&](LaneMask of_lanes, auto visit) {
    for (const int lane : each(of_lanes)) {
      const Vantage vantage{first_thread + lane, barrier_time, is_shared};
      const u32 first = shadow.first_cell(access.offsets[lane]);
      for (u32 cell = first; cell < first + cells; ++cell) visit(vantage, lane, cell);
    }
  };
  const auto meet = [&](Manner rival, const Vantage& vantage, int lane, u32 cell) {
    const bool is_cached = manner == Manner::cached_read || rival == Manner::cached_read;
    shadow.of(rival).for_each(cell, [&](const Visit& earlier) {
      if (is_cached ? earlier.time != 0 : !vantage.follows(earlier)) [[unlikely]]
        examine({access, manner, time, shadow, vantage, lane, cell}, earlier, rival);
    });
    if (manner == Manner::store) shadow.of(rival).drop_others(cell);
  };
  const auto lanes_against = [&](Manner rival) -> LaneMask {
    if (conflict_between(manner, rival) == Conflict::never) return 0;
    return is_store(rival) ? lanes & ~repeating : lanes;
  };

  for (const Manner rival : shadow.manners()) {
    if (rival == manner) continue;
    for_each_cell(lanes_against(rival), [&](const Vantage& vantage, int lane, u32 cell) {
      meet(rival, vantage, lane, cell);
    });
  }
  // Each lane may race with those before it, too.
  const LaneMask rivalling = lanes_against(manner);
  for_each_cell(lanes, [&](const Vantage& vantage, int lane, u32 cell) {
    if (has(rivalling, lane)) meet(manner, vantage, lane, cell);
    own.add(cell, {vantage.thread, time, access.pc}, vantage, keeps_all);
  });
}

// A thread that has read a strong write, or a later one to the same place, follows that write.
bool RaceCheck::has_seen(const Touch& touch, const Visit& write) {
  bool is_seen = false;
  const auto consider = [&](const Visit& read) {
    const bool is_later =
        read.time > write.time ||
        (read.time == write.time && read.pc == write.pc && read.thread > write.thread);
    // To look once is not to wait: the write might as well have come after the look.
    const Op& op = launch_.code.ops[read.pc];
    is_seen = is_seen || (is_later && op.is_result_used && op.purpose != Purpose::signal &&
                          (touch.vantage.follows(read) ||
                           ordering_.order_of(read.thread, read.time, *touch.access.warp,
                                              touch.lane) != Order::none));
  };
  for (const Manner manner : touch.shadow.manners()) {
    if (is_strong(manner) && !is_store(manner) && manner != Manner::volatile_read && !is_seen)
      consider(touch.shadow.of(manner).latest(touch.cell));
  }
  for (const Manner manner : touch.shadow.manners()) {
    if (manner == Manner::signal && !is_seen)
      touch.shadow.of(manner).for_each(touch.cell, consider);
  }
  return is_seen;
}

[[gnu::noinline]] void RaceCheck::examine(const Touch& touch, const Visit& earlier,
                                          Manner earlier_manner) {
  const Access& access = touch.access;
  const Conflict conflict = conflict_between(touch.manner, earlier_manner);
  const ThreadId thread = touch.vantage.thread;
  if (conflict == Conflict::across_blocks && block_of(earlier.thread) == block_of(thread)) return;
  const auto known = reported_.find({access.pc, earlier.pc});
  if (known != reported_.end() && known->second == Severity::error) return;

  ++launch_.effort;
  const Order order =
      conflict == Conflict::always
          ? Order::none
          : ordering_.order_of(earlier.thread, earlier.time, *access.warp, touch.lane);
  // A strong access needs no fence to see past the caches.
  if (order == Order::sure || (order == Order::unfenced && is_strong(touch.manner))) return;
  if (conflict == Conflict::unless_ordered && is_strong(earlier_manner) &&
      is_write(earlier_manner) && has_seen(touch, earlier))
    return;

  const bool is_one_instruction = earlier.pc == access.pc && earlier.time == touch.time;
  // Lanes that all read a word and then all write it lose updates, even in step.
  const int earlier_lane = lane_of(earlier.thread);
  const bool loses_update = access.writes() && !is_write(earlier_manner) &&
                            has(access.lanes, earlier_lane) &&
                            access.offsets[earlier_lane] == access.offsets[touch.lane];
  const bool counts_on_lockstep = is_volatile(touch.manner) && is_volatile(earlier_manner) &&
                                  warp_of(earlier.thread) == warp_of(thread) &&
                                  !is_one_instruction && !loses_update;
  const Severity severity =
      order == Order::unfenced || counts_on_lockstep ? Severity::warning : Severity::error;
  if (known != reported_.end() && severity == Severity::warning) return;
  reported_[{access.pc, earlier.pc}] = severity;
  report_.report({access, touch.lane, touch.manner, touch.shadow.offset_of(touch.cell), earlier,
                  earlier_manner, order == Order::unfenced, severity});
}

}  // namespace gpulab::emulator
