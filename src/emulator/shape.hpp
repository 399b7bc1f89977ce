// How the addresses of an instruction's lanes lie to one another. That seldom changes from one warp
// or turn of a loop to the next, so what follows from it is worked out once.
#pragma once

#include "emulator/lanes.hpp"

namespace gpulab::emulator {

struct Shape {
  // Of each eight lanes, which fill one of the CPU's vectors.
  enum class Layout { scattered, one_address, words_in_a_row };

  alignas(32) Lanes<u32> distances{};  // From the first lane's address. Zero for idle lanes.
  LaneMask lanes = 0;
  s32 lowest = 0, highest = 0;
  u32 distance_bits = 0;  // All that any of them has.
  Layout layout = Layout::scattered;
  bool is_one_row = false;  // Of 32 words.
  u32 version = 0;          // It changes with all the rest.

  // Takes on that of these addresses.
  void fit(const Lanes<u32>& addresses, LaneMask active) {
    const u32 first = addresses[first_lane(active)];
    const auto now = make_lanes([&](int i) {
      return (addresses[i] - first) & ((active & lane_bits[i]) != 0 ? ~u32{0} : 0);
    });
    u32 differences = active ^ lanes;
    for (int i = 0; i < warp_size; ++i) differences |= now[i] ^ distances[i];
    if (differences != 0) [[unlikely]]
      change_to(now, active);
  }

 private:
  void change_to(const Lanes<u32>& now, LaneMask active);
};

}  // namespace gpulab::emulator
