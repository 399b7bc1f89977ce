// Which earlier accesses happen before the one that a thread makes now.
#pragma once

#include <map>

#include "emulator/observer.hpp"
#include "emulator/observers/knowledge.hpp"

namespace gpulab::emulator {

ThreadId thread_id(const Warp& warp, int lane = 0);

enum class Order {
  none,
  unfenced,  // It lacks only the reader's fence, which today's GPUs mostly do without.
  sure,
};

// An access happens before another if the same thread made it, if a barrier of their block or a
// __syncwarp of their lanes lies between them, or if a chain of releases and acquires does.
//
// A fence releases all that its thread has done or knows of, and each strong write after it passes
// that on. A strong read takes it in, and the reader's own fence makes it sure.
class Ordering final : public Observer {
 public:
  void block_started(const Block& block) override;
  void fenced(const Warp& warp, LaneMask lanes, FenceScope scope) override;
  void acquired(const Warp& warp, LaneMask lanes) override;
  void warp_synchronised(const Warp& warp, LaneMask lanes) override;
  void barrier_passed(const BarrierPass& pass) override;

  // For a strong access: takes in what was released to its addresses, and releases to them.
  void acquire(const Access& access);
  void release(const Access& access);

  Time now() const { return now_; }
  // All that the block did before this is behind a barrier.
  Time barrier_time(const Block& block) const;

  // Where neither program order nor the block's barrier settles it.
  Order order_of(ThreadId earlier, Time time, const Warp& warp, int lane);

 private:
  struct WarpState {
    Time synchronised = 0;  // When all its lanes last met.
    // [a][b]: lane a has met, directly or through others, lane b as it was at this time.
    std::vector<Lanes<Time>> met;
    Lanes<Knowledge> known{}, sure{}, released{};

    Time time_known_of(int asker, int other) const {
      return met.empty() ? synchronised : met[asker][other];
    }
  };

  struct BlockState {
    Time barrier_time = 0;
    std::vector<WarpState> warps;
    KnowledgeGraph::Search known_search, sure_search;
  };

  WarpState& state_of(const Warp& warp);
  Knowledge merged(const Lanes<Knowledge>& of_lanes, LaneMask lanes, Knowledge start = nothing);
  Knowledge snapshot(const Warp& warp, LaneMask lanes, FenceScope scope);
  static std::tuple<const Region*, u32, Index> key_of(const Access& access, int lane);

  Time now_ = 0;
  std::vector<BlockState> blocks_;  // By slot.
  KnowledgeGraph graph_;
  bool has_released_ = false;
  std::map<std::tuple<const Region*, u32, Index>, Knowledge> at_address_;
};

}  // namespace gpulab::emulator
