#pragma once

#include <array>
#include <deque>

#include "emulator/warp.hpp"

namespace gpulab::emulator {

// One warp's use of a barrier.
struct BarrierRequest {
  u32 id = 0;
  u32 threads = 0;  // Zero for all those that have not exited.
  bool is_aligned = true;
  bool waits = true;
  // For a barrier that reduces a predicate: the lanes that vote yes, and what they are to be told.
  LaneMask votes = 0;
  u32 (*tally)(u32 yes, u32 voters) = nullptr;
  Reg result = sink;
};

// A block's warps, shared memory and barriers. One object runs many blocks in turn.
class Block {
 public:
  static constexpr u32 barrier_count = 16;

  // `slot` tells it from the other blocks that are running at the same time.
  Block(Launch& launch, std::size_t slot);
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  void start(Index index);

  enum class State { finished, spinning, out_of_effort };
  State run(Index effort_limit);

  Index index() const { return index_; }
  std::size_t slot() const { return slot_; }
  Index effort() const { return effort_; }
  const std::deque<Warp>& warps() const { return warps_; }
  const Warp& last_to_run() const { return *last_to_run_; }
  Region& shared() { return shared_; }
  const Region& shared() const { return shared_; }

  void arrive(Warp& warp, const BarrierRequest& request);
  void threads_exited(Index count);

 private:
  struct Waiter {
    Warp* warp;
    Path path;
    BarrierRequest request;
  };

  struct Barrier {
    BarrierRequest latest;
    std::vector<Arrival> arrivals;
    std::vector<Waiter> waiters;
    u32 arrived = 0;
    u32 yes = 0;
  };

  State run_warps(Index effort_limit);
  bool is_complete(const Barrier& barrier) const;
  void release_if_complete(Barrier& barrier);
  [[noreturn]] void report_deadlock() const;

  Launch& launch_;
  std::size_t slot_;
  Index index_ = 0;
  Index live_threads_ = 0;
  Index effort_ = 0;
  Region shared_;
  std::deque<Warp> warps_;
  std::vector<Warp*> turns_;  // The order in which they run.
  const Warp* last_to_run_ = nullptr;
  Follower* follower_ = nullptr;
  std::array<Barrier, barrier_count> barriers_;
};

}  // namespace gpulab::emulator
