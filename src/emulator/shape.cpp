#include "emulator/shape.hpp"

#include <algorithm>

namespace gpulab::emulator {

[[gnu::noinline]] void Shape::change_to(const Lanes<u32>& now, LaneMask active) {
  distances = now;
  lanes = active;
  ++version;
  s32 least = 0;
  s32 most = 0;
  u32 bits = 0;
  for (const u32 distance : now) {
    least = std::min(least, static_cast<s32>(distance));
    most = std::max(most, static_cast<s32>(distance));
    bits |= distance;
  }
  lowest = least;
  highest = most;
  distance_bits = bits;

  const auto steps_by = [&](u32 bytes) {
    u32 differences = 0;
    for (int first = 0; first < warp_size; first += 8) {
      for (u32 k = 0; k < 8; ++k) differences |= now[first + k] - now[first] - k * bytes;
    }
    return differences == 0;
  };
  layout = steps_by(0)   ? Layout::one_address
           : steps_by(4) ? Layout::words_in_a_row
                         : Layout::scattered;
  is_one_row = layout == Layout::words_in_a_row && now[8] == 32 && now[16] == 64 && now[24] == 96 &&
               active == all_lanes;
}

}  // namespace gpulab::emulator
