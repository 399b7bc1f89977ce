// Once a warp's record is full, the rest of a long loop matters only for the number of its turns.
// Where counters decide that, this moves them on to the last few turns.
#pragma once

#include "emulator/warp.hpp"
#include "timing/recording.hpp"

namespace gpulab::timing {

class LoopSkipper {
 public:
  explicit LoopSkipper(const emulator::Code& code);

  // Before each instruction that is not recorded.
  void consider(emulator::Warp& warp, WarpRecord& record) {
    if (const auto& loop = loops_[warp.pc()]) at_end_of_turn(*loop, warp, record);
  }

 private:
  using Values = emulator::Lanes<u64>;

  struct Loop {
    Pc first = 0;
    std::vector<emulator::Reg> counters;  // The first two are those that its test compares.
  };

  // What the warp that is running had in the counters on its last turn, and how they then changed.
  struct Watched {
    const WarpRecord* record = nullptr;
    Pc branch = 0;
    std::vector<Values> values, steps;
    int steady_turns = 0;
  };

  static std::optional<Loop> loop_ending_at(const emulator::Code& code, Pc branch);
  void at_end_of_turn(const Loop& loop, emulator::Warp& warp, WarpRecord& record);
  Index turns_left(const Loop& loop, emulator::LaneMask lanes) const;

  std::vector<std::optional<Loop>> loops_;  // By the Pc of the branch back.
  Watched watched_;
};

}  // namespace gpulab::timing
