#pragma once

#include "emulator/observers/ordering.hpp"
#include "emulator/observers/race_report.hpp"

namespace gpulab::emulator {

// Two accesses race if they touch the same byte in manners that conflict, and neither happens
// before the other. The order in which they happened to run plays no part.
class RaceCheck final : public Observer {
 public:
  RaceCheck(Launch& launch, Ordering& ordering)
      : launch_(launch), ordering_(ordering), report_(launch) {}

  void block_started(const Block& block) override;
  void accessed(const Access& access) override;
  bool accepts_family(const Access& first) override;
  void barrier_passed(const BarrierPass& pass) override;

  // If set, no other buffer is written but by atomics that commute, and so none need be watched.
  const std::vector<Region*>* written_buffers = nullptr;

 private:
  // Between two barriers, shared memory is mostly either only read, or written once in each word.
  // So accesses are just put aside until one comes that may race; usually the barrier comes first.
  struct Phase {
    enum class Use { reading, writing, both } use = Use::reading;
    std::vector<std::pair<Access, Time>> deferred;
    bool has_settled = false;  // Some, for lack of room.
    u32 number = 0;
    std::vector<u32> last_written;  // By word, the number of that phase.
  };

  // One lane's access to one cell.
  struct Touch {
    const Access& access;
    Manner manner;
    Time time;
    Shadow& shadow;
    Vantage vantage;
    int lane = 0;
    u32 cell = 0;
  };

  void watch(const Access& access);
  static bool writes_fresh_words(Phase& phase, const Access& store);
  void defer(Phase& phase, const Access& access);
  void make_room(Phase& phase);
  void settle(Phase& phase);
  void check(const Access& access, Time time);
  void check_lanes(const Access& access, LaneMask lanes, Manner manner, Time time);
  void examine(const Touch& touch, const Visit& earlier, Manner earlier_manner);
  bool has_seen(const Touch& touch, const Visit& write);

  Launch& launch_;
  Ordering& ordering_;
  RaceReport report_;
  std::vector<Phase> phases_;  // By slot.
  std::map<const Region*, Shadow> shadows_;
  std::map<std::pair<Pc, Pc>, Severity> reported_;
};

}  // namespace gpulab::emulator
