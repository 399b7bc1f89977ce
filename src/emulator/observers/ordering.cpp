#include "emulator/observers/ordering.hpp"

#include <algorithm>

#include "emulator/block.hpp"

namespace gpulab::emulator {

ThreadId thread_id(const Warp& warp, int lane) {
  return static_cast<ThreadId>(warp.block().index() << 10 | warp.thread(lane));
}

void Ordering::block_started(const Block& block) {
  blocks_.resize(std::max(blocks_.size(), block.slot() + 1));
  BlockState& state = blocks_[block.slot()];
  state.barrier_time = ++now_;
  state.warps.assign(block.warps().size(), {});
}

void Ordering::fenced(const Warp& warp, LaneMask lanes, FenceScope scope) {
  Lanes<Knowledge>& released = state_of(warp).released;
  const Knowledge all = graph_.merge(
      snapshot(warp, lanes, scope), scope == FenceScope::block ? merged(released, lanes) : nothing);
  for (const int lane : each(lanes)) released[lane] = all;
}

void Ordering::acquired(const Warp& warp, LaneMask lanes) {
  WarpState& state = state_of(warp);
  assign(state.sure, state.known, lanes);
}

void Ordering::warp_synchronised(const Warp& warp, LaneMask lanes) {
  WarpState& state = state_of(warp);
  ++now_;
  if ((warp.paths().live() & ~lanes) == 0) {
    state.synchronised = now_;
    state.met.clear();
  } else {
    state.met.resize(warp_size, broadcast(state.synchronised));
    Lanes<Time> pooled = make_lanes([&](int i) { return has(lanes, i) ? now_ : 0; });
    for (const int lane : each(lanes))
      pooled = make_lanes([&](int i) { return std::max(pooled[i], state.met[lane][i]); });
    for (const int lane : each(lanes)) state.met[lane] = pooled;
  }

  if (!has_released_) return;
  for (Lanes<Knowledge>* kind : {&state.known, &state.sure, &state.released}) {
    const Knowledge pooled = merged(*kind, lanes);
    for (const int lane : each(lanes)) (*kind)[lane] = pooled;
  }
}

void Ordering::barrier_passed(const BarrierPass& pass) {
  Knowledge known = nothing;
  Knowledge sure = nothing;
  Knowledge released = nothing;
  if (pass.is_whole_block) {
    blocks_[pass.block.slot()].barrier_time = ++now_;
    if (!has_released_) return;
  }
  for (const Arrival& arrival : pass.arrivals) {
    const WarpState& state = state_of(*arrival.warp);
    known = pass.is_whole_block
                ? merged(state.known, arrival.lanes, known)
                : graph_.merge(known, snapshot(*arrival.warp, arrival.lanes, FenceScope::device));
    sure = pass.is_whole_block ? merged(state.sure, arrival.lanes, sure) : known;
    released = merged(state.released, arrival.lanes, released);
  }
  for (const Arrival& arrival : pass.arrivals) {
    WarpState& state = state_of(*arrival.warp);
    for (const int lane : each(arrival.lanes)) {
      state.known[lane] = known;
      state.sure[lane] = sure;
      state.released[lane] = released;
    }
  }
}

void Ordering::acquire(const Access& access) {
  if (at_address_.empty()) return;
  WarpState& state = state_of(*access.warp);
  for (const int lane : each(access.lanes)) {
    const auto found = at_address_.find(key_of(access, lane));
    if (found != at_address_.end())
      state.known[lane] = graph_.merge(state.known[lane], found->second);
  }
  if (access.acquires) acquired(*access.warp, access.lanes);
}

// An atomic continues what was released before it; a store starts afresh.
void Ordering::release(const Access& access) {
  ++now_;  // So that it can be told which reads came after the write.
  if (!has_released_) return;
  const WarpState& state = state_of(*access.warp);
  for (const int lane : each(access.lanes)) {
    Knowledge& there = at_address_[key_of(access, lane)];
    there = graph_.merge(access.kind == AccessKind::atomic ? there : nothing, state.released[lane]);
  }
}

Time Ordering::barrier_time(const Block& block) const { return blocks_[block.slot()].barrier_time; }

Order Ordering::order_of(ThreadId earlier, Time time, const Warp& warp, int lane) {
  const WarpState& state = state_of(warp);
  const ThreadId asker = thread_id(warp, lane);
  if (warp_of(earlier) == warp_of(asker) && time < state.time_known_of(lane, lane_of(earlier)))
    return Order::sure;
  BlockState& block = blocks_[warp.block().slot()];
  if (block.sure_search.covers(graph_, state.sure[lane], block_of(asker), earlier, time))
    return Order::sure;
  const bool is_known =
      state.known[lane] != state.sure[lane] &&
      block.known_search.covers(graph_, state.known[lane], block_of(asker), earlier, time);
  return is_known ? Order::unfenced : Order::none;
}

Ordering::WarpState& Ordering::state_of(const Warp& warp) {
  return blocks_[warp.block().slot()].warps[warp.index()];
}

Knowledge Ordering::merged(const Lanes<Knowledge>& of_lanes, LaneMask lanes, Knowledge start) {
  for (const int lane : each(lanes)) start = graph_.merge(start, of_lanes[lane]);
  return start;
}

// All that these lanes have done or know of.
Knowledge Ordering::snapshot(const Warp& warp, LaneMask lanes, FenceScope scope) {
  const WarpState& state = state_of(warp);
  has_released_ = true;
  ++now_;
  const auto lane_times = make_lanes([&](int other) {
    return has(lanes, other) ? now_ : state.time_known_of(first_lane(lanes), other);
  });
  return graph_.learn({warp_of(thread_id(warp)), barrier_time(warp.block()), lane_times,
                       scope == FenceScope::block},
                      merged(state.known, lanes));
}

// Shared memory is used again by later blocks, which must not inherit from earlier ones.
std::tuple<const Region*, u32, Index> Ordering::key_of(const Access& access, int lane) {
  const bool is_shared = access.space() == ptx::Space::shared;
  return {access.region, access.offsets[lane], is_shared ? access.warp->block().index() : 0};
}

}  // namespace gpulab::emulator
