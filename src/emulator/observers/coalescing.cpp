#include "emulator/observers/coalescing.hpp"

#include <algorithm>
#include <functional>

namespace gpulab::emulator {

// An access is aligned and at most a sector wide, so each lane touches one unit.
[[gnu::noinline]] Touched::Touched(const Access& access, u32 unit_bytes) {
  const int shift = std::countr_zero(unit_bytes);
  const auto unit = make_lanes([&](int i) { return access.offsets[i] >> shift; });
  Lanes<u32> left_neighbour;
  std::copy(unit.begin(), unit.end() - 1, left_neighbour.begin() + 1);
  left_neighbour[0] = 0;
  const LaneMask repeats =
      access.lanes << 1 & lanes_where([&](int i) { return unit[i] == left_neighbour[i]; });

  for (const int lane : each(access.lanes & ~repeats)) units_[count_++] = unit[lane];
  if (std::ranges::adjacent_find(units(), std::greater_equal{}) == units().end()) return;
  std::sort(units_.begin(), units_.begin() + count_);
  count_ = std::unique(units_.begin(), units_.begin() + count_) - units_.begin();
}

}  // namespace gpulab::emulator
