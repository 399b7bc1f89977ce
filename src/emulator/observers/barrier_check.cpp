#include "emulator/observers/barrier_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "emulator/block.hpp"
#include "emulator/decode/flow.hpp"

namespace gpulab::emulator {

void BarrierCheck::block_started(const Block& block) {
  blocks_.resize(std::max(blocks_.size(), block.slot() + 1));
  BlockState& state = blocks_[block.slot()];
  state.last_access.assign(block.warps().size(), broadcast(no_pc));
  state.present.clear();
  for (const Warp& warp : block.warps()) state.present.push_back(warp.paths().live());
  state.last_barrier = no_pc;
}

void BarrierCheck::accessed(const Access& access) {
  const Warp& warp = *access.warp;
  const Pc pc = warp.kernel_pc();
  assign(blocks_[warp.block().slot()].last_access[warp.index()], broadcast(pc), access.lanes);
}

void BarrierCheck::barrier_passed(const BarrierPass& pass) {
  if (!pass.is_whole_block) return;
  const Arrival& first = pass.arrivals.front();
  for (const Arrival& other : pass.arrivals) {
    if (pass.is_aligned && other.pc != first.pc) {
      report(first, *other.warp, first_lane(other.lanes), "waits at another barrier", other.pc);
    }
  }
  check_absentees(pass.block, first);
  check_leavers(pass.block, first);
  std::ranges::fill(blocks_[pass.block.slot()].last_access, broadcast(no_pc));
}

// They went on to code that comes after the call, so they did not leave: they skipped it.
void BarrierCheck::stopped_waiting(const Warp& warp, Pc pc, LaneMask lanes, LaneMask absent) {
  for (const int lane : each(absent)) {
    const Pc access = blocks_[warp.block().slot()].last_access[warp.index()][lane];
    if (access == no_pc || !reaches(pc, access) || reaches(access, pc)) continue;
    launch_.findings.report({FindingKind::warp_mask, launch_.source(pc)}, [&] {
      return fmt::format(
          "{} names lane {} in its mask, but that lane skips this call and goes on to {}. Name "
          "only the lanes that make the call, as __ballot_sync gives them",
          warp.thread_name(first_lane(lanes)), lane, launch_.line_name(access, pc));
    });
  }
}

bool BarrierCheck::reaches(Pc from, Pc to) {
  const auto [entry, is_new] = reaches_.try_emplace({from, to});
  if (is_new) entry->second = can_reach(launch_.code.ops, from, to);
  return entry->second;
}

// The optimiser makes an exit of a skip after which a thread has nothing left to do. Only the
// source tells them apart: to leave, a thread must pass a return.
void BarrierCheck::check_leavers(const Block& block, const Arrival& first) {
  const Code& code = launch_.code;
  const auto& returns = code.routines[code.kernel].function->background.return_lines;
  BlockState& state = blocks_[block.slot()];
  const Pc pc = first.kernel_pc;
  const Pc previous = std::exchange(state.last_barrier, pc);
  const auto line_of = [&](Pc at) {
    return code.module->outermost_line(code.ops[at].instruction->location).line;
  };
  for (const Warp& warp : block.warps()) {
    const LaneMask live = warp.paths().live();
    const LaneMask leavers = std::exchange(state.present[warp.index()], live) & ~live;
    if (leavers == 0 || !returns) continue;
    const int from = previous == no_pc ? 0 : line_of(previous);
    const int to = line_of(pc);
    if (from < to ? returns->lower_bound(from) != returns->upper_bound(to) : !returns->empty()) {
      has_seen_return = true;
      continue;
    }
    launch_.findings.report({.kind = FindingKind::divergent_barrier,
                             .where = launch_.source(first.pc),
                             .severity = Severity::warning},
                            [&] {
                              return fmt::format(
                                  "{} skips this barrier, but {} waits here. This works only "
                                  "because the first thread has no more work. Move the barrier out "
                                  "of the branch, so that all threads of the block reach it",
                                  warp.thread_name(first_lane(leavers)),
                                  first.warp->thread_name(first_lane(first.lanes)));
                            });
  }
}

// An access came after going round the barrier if the barrier can no longer be reached from it.
void BarrierCheck::check_absentees(const Block& block, const Arrival& first) {
  for (const Warp& warp : block.warps()) {
    for (const int lane : each(~warp.paths().live())) {
      const Pc pc = blocks_[block.slot()].last_access[warp.index()][lane];
      if (pc != no_pc && !reaches(pc, first.kernel_pc))
        report(first, warp, lane, "skips it and accesses memory", pc);
    }
  }
}

// Once threads are out of step, all later barriers would be reported too.
void BarrierCheck::report(const Arrival& waiting, const Warp& other, int lane,
                          std::string_view does, Pc pc) {
  if (std::exchange(has_reported_, true)) return;
  launch_.findings.report({FindingKind::divergent_barrier, launch_.source(waiting.pc)}, [&] {
    return fmt::format(
        "{} waits at this barrier, but {} {} at {}; all threads of a block must reach the same "
        "barrier",
        waiting.warp->thread_name(first_lane(waiting.lanes)), other.thread_name(lane), does,
        launch_.line_name(pc, waiting.pc));
  });
}

}  // namespace gpulab::emulator
