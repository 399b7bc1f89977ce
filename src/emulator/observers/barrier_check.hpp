#pragma once

#include <map>

#include "emulator/launch.hpp"

namespace gpulab::emulator {

// Finds a thread that goes round a barrier and then touches memory or reaches another barrier.
// One that simply exits is clean.
class BarrierCheck final : public Observer {
 public:
  explicit BarrierCheck(Launch& launch) : launch_(launch) {}

  void block_started(const Block& block) override;
  void accessed(const Access& access) override;
  void barrier_passed(const BarrierPass& pass) override;

 private:
  void check_absentees(const Block& block, const Arrival& first);
  void report(const Arrival& waiting, const Warp& other, int lane, std::string_view does, Pc pc);

  Launch& launch_;
  // By slot and warp: where in the kernel each thread last touched memory, since the last barrier.
  std::vector<std::vector<Lanes<Pc>>> last_access_;
  std::map<std::pair<Pc, Pc>, bool> reaches_;
  bool has_reported_ = false;
};

}  // namespace gpulab::emulator
