#pragma once

#include <utility>
#include "emulator/launch.hpp"

namespace gpulab::emulator {

// Finds a use of shared memory that an asynchronous copy is still writing. No barrier orders that,
// and the thread that issued the copy is not safe from it either.
class CopiesInFlight final : public Observer {
 public:
  explicit CopiesInFlight(Launch& launch) : launch_(launch) {}

  void block_started(const Block& block) override;
  void accessed(const Access& access) override;
  void copies_tied(const Warp& warp, LaneMask lanes, u32 mbarrier) override;
  void phase_awaited(const Warp& warp, u32 mbarrier) override;

 private:
  struct Flight {
    Pc pc = no_pc;
    Index thread = 0;
  };
  struct Flights {
    Index count = 0;
    std::vector<Flight> by_word;
    std::map<Index, std::vector<u32>> words_by_thread;  // Some may have landed since.
    std::map<u32, std::vector<u32>> words_by_mbarrier;

    void land(u32 word) { count -= std::exchange(by_word[word].pc, no_pc) != no_pc ? 1 : 0; }
  };

  void report(const Access& access, int lane, const Flight& flight);

  Launch& launch_;
  std::vector<Flights> blocks_;  // By slot.
};

}  // namespace gpulab::emulator
