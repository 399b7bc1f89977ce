#pragma once

#include <map>
#include <set>

#include "emulator/launch.hpp"
#include "emulator/observers/ordering.hpp"
#include "emulator/observers/shadow.hpp"

namespace gpulab::emulator {

// Two accesses race if they touch the same byte, one of them writes, one of them is plain, and
// neither happens before the other. The order in which they happened to run plays no part.
class RaceCheck final : public Observer {
 public:
  RaceCheck(Launch& launch, Ordering& ordering) : launch_(launch), ordering_(ordering) {}

  void block_started(const Block& block) override;
  void accessed(const Access& access) override;
  void barrier_passed(const BarrierPass& pass) override;

 private:
  // Between two barriers, shared memory is mostly either written or only read. So reads are just
  // put aside until a write comes that they could race with; usually the barrier comes first.
  struct Phase {
    bool has_written = false;
    std::vector<std::pair<Access, Time>> deferred_reads;
  };

  void settle(Phase& phase);
  void check(const Access& access, Time time);
  void examine(const Access& access, int lane, u32 offset, const Visit& earlier,
               bool earlier_writes);

  Launch& launch_;
  Ordering& ordering_;
  std::vector<Phase> phases_;  // By slot.
  std::map<const Region*, Shadow> shadows_;
  std::set<std::pair<Pc, Pc>> reported_;
};

}  // namespace gpulab::emulator
