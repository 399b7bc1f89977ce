#include "emulator/observers/barrier_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "emulator/block.hpp"
#include "emulator/decode/flow.hpp"

namespace gpulab::emulator {

void BarrierCheck::block_started(const Block& block) {
  last_access_.resize(std::max(last_access_.size(), block.slot() + 1));
  last_access_[block.slot()].assign(block.warps().size(), broadcast(no_pc));
}

void BarrierCheck::accessed(const Access& access) {
  const Warp& warp = *access.warp;
  const Pc pc = warp.kernel_pc();
  assign(last_access_[warp.block().slot()][warp.index()], broadcast(pc), access.lanes);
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
  block_started(pass.block);
}

// An access came after going round the barrier if the barrier can no longer be reached from it.
void BarrierCheck::check_absentees(const Block& block, const Arrival& first) {
  for (const Warp& warp : block.warps()) {
    for (const int lane : each(~warp.paths().live())) {
      const Pc pc = last_access_[block.slot()][warp.index()][lane];
      if (pc == no_pc) continue;
      const auto [entry, is_new] = reaches_.try_emplace({pc, first.kernel_pc});
      if (is_new) entry->second = can_reach(launch_.code.ops, pc, first.kernel_pc);
      if (!entry->second) report(first, warp, lane, "goes round it and touches memory", pc);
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
