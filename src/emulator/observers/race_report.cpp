#include "emulator/observers/race_report.hpp"

#include "emulator/block.hpp"
#include "emulator/observers/ordering.hpp"

namespace gpulab::emulator {

namespace {

// As the load and the store of `bins[k] += 1` have.
bool have_one_address(const Op& a, const Op& b) {
  const auto offset_of = [](const Op& op) {
    return std::ranges::find(op.instruction->operands, ptx::Operand::Kind::address,
                             &ptx::Operand::kind)
        ->value;
  };
  return a.addresses.size() == 1 && b.addresses.size() == 1 && a.source == b.source &&
         a.addresses[0].plane == b.addresses[0].plane && offset_of(a) == offset_of(b);
}

}  // namespace

RaceReport::RaceReport(Launch& launch)
    : launch_(launch), tests_flags_(std::ranges::any_of(launch.code.ops, &Op::tests_flag)) {}

void RaceReport::note_signal(const Access& access, Time time) {
  if (!tests_flags_) return;
  const u32 warp = warp_of(thread_id(*access.warp));
  if (access.writes()) raised_[access.region][warp] = time;
  if (launch_.code.ops[access.pc].tests_flag) tested_[access.region].insert(warp);
}

// The earlier thread went on to raise a flag that the later one has tested. Between blocks, any
// warp of the block may have done that for them.
bool RaceReport::went_by_flag(const Race& race) const {
  const ThreadId later = thread_id(*race.access.warp);
  const u32 warps =
      block_of(later) == block_of(race.earlier.thread) ? 1 : max_threads_per_block / warp_size;
  const auto range_of = [=](const auto& by_warp, ThreadId thread) {
    const u32 first = warp_of(thread) / warps * warps;
    return std::ranges::subrange(by_warp.lower_bound(first), by_warp.lower_bound(first + warps));
  };
  return std::ranges::any_of(tested_, [&](const auto& tested) {
    const auto raised = raised_.find(tested.first);
    return raised != raised_.end() && !range_of(tested.second, later).empty() &&
           (warps > 1) == (tested.first->space() == ptx::Space::global) &&
           std::ranges::any_of(
               range_of(raised->second, race.earlier.thread),
               [&](const auto& write) { return write.second >= race.earlier.time; });
  });
}

std::pair<Clue, std::string_view> RaceReport::advice_on(const Race& race) const {
  const ThreadId a = race.earlier.thread;
  const ThreadId b = thread_id(*race.access.warp, race.lane);
  const bool in_one_block = block_of(a) == block_of(b);
  switch (conflict_between(race.manner, race.earlier_manner)) {
    case Conflict::always:
      return {
          Clue::read_only_cache,
          "and the read goes through the read-only cache, which no barrier or fence updates. Do "
          "not use __ldg, a texture or const __restrict__ for data that the same launch writes"};
    case Conflict::across_blocks:
      return {Clue::narrow_scope,
              "and an atomic of block scope is atomic only within its block. Use the one without "
              "_block"};
    default: break;
  }
  if (race.lacks_only_readers_fence) {
    return {Clue::missing_fence,
            "and only the first thread has a fence. Put a __threadfence() after the read of the "
            "flag too"};
  }
  if (race.severity == Severity::warning) {
    return {Clue::none,
            "and volatile does not synchronise the threads of a warp. Put a __syncwarp() between "
            "the two accesses"};
  }
  const bool is_data = kind_of(race.earlier_manner) != AccessKind::atomic &&
                       kind_of(race.manner) != AccessKind::atomic;
  if (is_data && warp_of(a) != warp_of(b) && went_by_flag(race)) {
    return {Clue::missing_fence,
            in_one_block ? "and a flag alone does not order them. Put a __threadfence_block() "
                           "before the flag is set, and another after it is read"
                         : "and a flag or a ticket alone does not order two blocks. Put a "
                           "__threadfence() before it is written, and another after it is read"};
  }
  const Op& op = launch_.code.ops[race.access.pc];
  const Op& earlier_op = launch_.code.ops[race.earlier.pc];
  if (is_data && is_write(race.manner) != is_write(race.earlier_manner) &&
      have_one_address(op, earlier_op))
    return {Clue::lost_update,
            "so one of their updates can be lost. Use an atomic, such as atomicAdd"};
  if (!is_data && (is_store(race.manner) || is_store(race.earlier_manner)) && !in_one_block)
    return {
        Clue::store_among_atomics,
        "and blocks can run in any order. Set a total before the launch, not in the kernel that "
        "adds to it"};
  const Clue clue = &op == &earlier_op ? Clue::two_writers : Clue::none;
  if (!in_one_block) return {clue, "and blocks can run in any order"};
  return {clue, warp_of(a) != warp_of(b) ? "with no barrier between"
                                         : "with no barrier or __syncwarp between"};
}

void RaceReport::report(const Race& race) {
  const Access& access = race.access;
  const auto place = launch_.array_at(*access.region, race.offset, access.width);
  if (place.first.name == reserved_shared_name) return;
  const auto advice = advice_on(race);
  const Visit& earlier = race.earlier;
  launch_.findings.report(
      {access.space() == ptx::Space::shared ? FindingKind::shared_race : FindingKind::global_race,
       launch_.source(access.pc), place.first.name, launch_.source(earlier.pc), race.severity,
       advice.first},
      [&] {
        return fmt::format(
            "{} {} {} while {} {} it at {}, {}", access.warp->thread_name(race.lane),
            verb(access.kind), place.first.element(place.second),
            launch_.thread_name(block_of(earlier.thread), earlier.thread % max_threads_per_block),
            verb(kind_of(race.earlier_manner)), launch_.line_name(earlier.pc, access.pc),
            advice.second);
      });
}

}  // namespace gpulab::emulator
