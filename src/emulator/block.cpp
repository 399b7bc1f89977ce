#include "emulator/block.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gpulab::emulator {
namespace {

Index shared_bytes(const Launch& launch) {
  Index end = 0;
  for (const SharedVariable& variable : launch.code.shared) {
    end = std::max(
        end, variable.offset + view_of(variable, launch.geometry.dynamic_shared_bytes, 1).bytes);
  }
  return end;
}

}  // namespace

Block::Block(Launch& launch, std::size_t slot)
    : launch_(launch), slot_(slot), shared_("shared", ptx::Space::shared, shared_bytes(launch), 1) {
  const Index warps = ceil_div(launch.geometry.block.count(), warp_size);
  for (int index = 0; index < warps; ++index) warps_.emplace_back(launch, *this, index);
  for (Index k = 0; k < warps; ++k) turns_.push_back(&warps_[launch.geometry.order.at(k, warps)]);
  last_to_run_ = &warps_.front();
}

void Block::start(Index index) {
  index_ = index;
  live_threads_ = launch_.geometry.block.count();
  effort_ = 0;
  shared_.poison();
  launch_.effort += bulk_effort(shared_.size());
  for (const SharedVariable& variable : launch_.code.shared) {
    if (variable.name == reserved_shared_name)
      shared_.fill(variable.offset, variable.bytes, std::byte{0});
  }
  for (Barrier& barrier : barriers_) {
    if (barrier.arrived != 0) barrier = {};
  }
  for (Warp& warp : warps_) warp.start();
  launch_.notify(&Observer::block_started, *this);
  follower_ = launch_.sampler != nullptr ? launch_.sampler->follower_of(index) : nullptr;
  if (follower_ != nullptr) follower_->block_started(*this);
}

Block::State Block::run(Index effort_limit) {
  const Index before = launch_.effort;
  launch_.follower = follower_;
  const State state = run_warps(effort_limit);
  effort_ += launch_.effort - before;
  return state;
}

Block::State Block::run_warps(Index effort_limit) {
  // A loop that waits for another block may write shared memory and pass barriers as it goes.
  constexpr Index rounds_before_giving_way = 16;
  Index idle_rounds = 0;

  while (live_threads_ > 0) {
    const Index global_changes = launch_.global_changes;
    bool any_ran = false;
    bool any_polls = false;
    for (Warp* const warp : turns_) {
      if (!warp->run(effort_limit)) continue;
      any_ran = true;
      any_polls = any_polls || warp->is_polling();
      last_to_run_ = warp;
    }
    if (launch_.effort >= effort_limit) return State::out_of_effort;

    idle_rounds = launch_.global_changes != global_changes ? 0 : idle_rounds + (any_polls ? 1 : 0);
    if (idle_rounds == rounds_before_giving_way) return State::spinning;
    if (any_ran && live_threads_ > 0 && launch_.geometry.order.kind == RunOrder::Kind::shuffled)
      return State::spinning;
    if (any_ran) continue;

    for (Warp& warp : warps_) any_ran = warp.paths().abandon_joins() || any_ran;
    if (!any_ran) report_deadlock();
  }
  return State::finished;
}

void Block::arrive(Warp& warp, const BarrierRequest& request) {
  Barrier& barrier = barriers_[request.id % barrier_count];
  barrier.latest = request;
  barrier.arrivals.push_back({&warp, warp.active(), warp.pc(), warp.kernel_pc()});
  barrier.arrived += std::popcount(warp.active());
  barrier.yes += std::popcount(request.votes);
  if (request.waits)
    barrier.waiters.push_back({&warp, warp.paths().suspend(warp.active()), request});
  release_if_complete(barrier);
  if (barrier.arrived == 0) warp.end_turn();
}

void Block::threads_exited(Index count) {
  live_threads_ -= count;
  for (Barrier& barrier : barriers_) release_if_complete(barrier);
}

// A count is of whole warps: one arrives with its last live thread. One that has wholly
// exited never does, and a GPU then hangs too.
bool Block::is_complete(const Barrier& barrier) const {
  const Index needed = barrier.latest.threads;
  if (needed == 0) return barrier.arrived >= live_threads_;
  std::array<LaneMask, max_threads_per_block / warp_size> arrived{};
  for (const Arrival& arrival : barrier.arrivals)
    arrived.at(arrival.warp->index()) |= arrival.lanes;
  const auto whole_warps = std::ranges::count_if(warps_, [&](const Warp& warp) {
    const LaneMask lanes = arrived.at(warp.index());
    return lanes != 0 && (warp.paths().live() & ~lanes) == 0;
  });
  return std::max<Index>(barrier.arrived, whole_warps * warp_size) >= needed;
}

void Block::release_if_complete(Barrier& barrier) {
  if (barrier.arrived == 0 || !is_complete(barrier)) return;

  launch_.notify(
      &Observer::barrier_passed,
      BarrierPass{*this, barrier.arrivals, barrier.latest.threads == 0, barrier.latest.is_aligned});
  for (auto& [warp, path, request] : barrier.waiters) {
    if (request.tally != nullptr) {
      warp->registers().write(request.result,
                              broadcast(request.tally(barrier.yes, barrier.arrived)), path.lanes);
    }
    warp->paths().resume(std::move(path));
  }
  barrier.arrivals.clear();
  barrier.waiters.clear();
  barrier.arrived = barrier.yes = 0;
}

void Block::report_deadlock() const {
  std::vector<Arrival> stuck;
  for (const Warp& warp : warps_) {
    for (const auto& waiter : warp.rendezvous().waiters())
      stuck.push_back({&warp, waiter.path.lanes, waiter.path.pc - 1});
  }
  const bool waits_for_lanes = !stuck.empty();
  for (const Barrier& barrier : barriers_) {
    for (const Waiter& waiter : barrier.waiters)
      stuck.push_back({waiter.warp, waiter.path.lanes, waiter.path.pc - 1});
  }

  const Arrival& first = stuck.front();
  const auto awaited = std::ranges::find_if(stuck, [&](const Arrival& other) {
    const bool is_in_mask = other.warp == first.warp &&
                            (other.lanes & first.warp->rendezvous().wanted_by(first.lanes)) != 0;
    return other.pc != first.pc && (is_in_mask || !waits_for_lanes);
  });
  const auto name = [](const Arrival& at) { return at.warp->thread_name(first_lane(at.lanes)); };
  launch_.halt(
      FindingKind::deadlock, first.pc,
      awaited == stuck.end()
          ? fmt::format("{} waits here for threads that will never arrive", name(first))
          : fmt::format("{} waits here for {}, which {}waits at {}", name(first), name(*awaited),
                        waits_for_lanes ? "its mask names, but which " : "",
                        launch_.line_name(awaited->pc, first.pc)));
}

}  // namespace gpulab::emulator
