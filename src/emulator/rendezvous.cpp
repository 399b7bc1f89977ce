#include "emulator/rendezvous.hpp"

#include <algorithm>
#include <utility>

#include "emulator/warp.hpp"

namespace gpulab::emulator {

void Rendezvous::meet(Warp& warp, const Collective& collective, const Lanes<u64>& values,
                      const Lanes<LaneMask>& members) {
  const LaneMask active = warp.active();
  for (const int lane : each(active)) {
    offers_.values[lane] = values[lane];
    offers_.members[lane] = members[lane];
  }
  if (const LaneMask outside =
          active & lanes_where([&](int i) { return (members[i] & lane_bits[i]) == 0; })) {
    const int lane = first_lane(outside);
    warp.report(FindingKind::warp_mask, lane,
                fmt::format("is lane {}, which its own mask {:#010x} leaves out. Every lane that "
                            "makes the call must be in the mask",
                            lane, members[lane]));
  }
  if ((wanted_by(active) & warp.paths().live() & ~active) == 0) {
    offers_.present = active;
    offers_.pc = warp.pc();
    check_masks(warp, active);
    collective.finish(warp, active, offers_);
  } else {
    waiters_.push_back({warp.paths().suspend(active), &collective});
    release_complete_groups(warp);
  }
}

void Rendezvous::release_complete_groups(Warp& warp) {
  for (std::size_t i = 0; i < waiters_.size();) i = release_group_of(warp, waiters_[i]) ? 0 : i + 1;
}

LaneMask Rendezvous::wanted_by(LaneMask lanes) const {
  LaneMask wanted = 0;
  for (int lane = 0; lane < warp_size; ++lane)
    wanted |= has(lanes, lane) ? offers_.members[lane] : 0;
  return wanted;
}

// Lanes that name each other must give the same mask.
void Rendezvous::check_masks(const Warp& warp, LaneMask lanes) const {
  while (lanes != 0) {
    const int lane = first_lane(lanes);
    const LaneMask mask = offers_.members[lane];
    const LaneMask alike = lanes_where([&](int i) { return offers_.members[i] == mask; });
    lanes &= ~alike;
    const LaneMask others = mask & offers_.present & ~alike;
    if (others == 0) continue;
    warp.launch().findings.report({FindingKind::warp_mask, warp.launch().source(offers_.pc)}, [&] {
      return fmt::format(
          "{} gives the mask {:#010x}, but lane {}, which that names, gives {:#010x}",
          warp.thread_name(lane), mask, first_lane(others), offers_.members[first_lane(others)]);
    });
  }
}

bool Rendezvous::release_group_of(Warp& warp, const Waiter& first) {
  LaneMask group = first.path.lanes;
  for (LaneMask before = 0; std::exchange(before, group) != group;) {
    for (const Waiter& other : waiters_) {
      const bool is_wanted = (other.path.lanes & wanted_by(group)) != 0;
      if (is_wanted && other.collective->kind == first.collective->kind) group |= other.path.lanes;
    }
  }
  if ((wanted_by(group) & warp.paths().live() & ~group) != 0) return false;

  offers_.present = group;
  const auto in_group = [=](const Waiter& waiter) { return (waiter.path.lanes & group) != 0; };
  for (const Waiter& waiter : waiters_) {
    if (!in_group(waiter)) continue;
    offers_.pc = waiter.path.pc - 1;
    check_masks(warp, waiter.path.lanes);
    if (const LaneMask absent = wanted_by(waiter.path.lanes) & ~group)
      warp.launch().notify(&Observer::stopped_waiting, warp, offers_.pc, waiter.path.lanes, absent);
    waiter.collective->finish(warp, waiter.path.lanes, offers_);
    warp.paths().resume(waiter.path);
  }
  std::erase_if(waiters_, in_group);
  return true;
}

}  // namespace gpulab::emulator
