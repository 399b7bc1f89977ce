#pragma once

#include <map>

#include "emulator/launch.hpp"

namespace gpulab::emulator {

// Finds a thread that skips a barrier, or a warp-wide call that names it, and then touches memory
// or reaches another barrier. One that returns is clean.
class BarrierCheck final : public Observer {
 public:
  explicit BarrierCheck(Launch& launch) : launch_(launch) {}

  void block_started(const Block& block) override;
  void accessed(const Access& access) override;
  void barrier_passed(const BarrierPass& pass) override;
  void stopped_waiting(const Warp& warp, Pc pc, LaneMask lanes, LaneMask absent) override;

  bool has_seen_return = false;

 private:
  struct BlockState {
    // By warp: where in the kernel each thread last touched memory, since the last barrier.
    std::vector<Lanes<Pc>> last_access;
    std::vector<LaneMask> present;  // At the last barrier.
    Pc last_barrier = no_pc;
  };

  bool reaches(Pc from, Pc to);
  void check_leavers(const Block& block, const Arrival& first);
  void check_absentees(const Block& block, const Arrival& first);
  void report(const Arrival& waiting, const Warp& other, int lane, std::string_view does, Pc pc);

  Launch& launch_;
  std::vector<BlockState> blocks_;  // By slot.
  std::map<std::pair<Pc, Pc>, bool> reaches_;
  bool has_reported_ = false;
};

}  // namespace gpulab::emulator
