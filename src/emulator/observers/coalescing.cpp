#include "emulator/observers/coalescing.hpp"

#include <algorithm>

namespace gpulab::emulator {

// An access is aligned and at most a sector wide, so each lane touches one unit.
Touched::Touched(const Access& access, u32 unit_bytes) {
  const int shift = std::countr_zero(unit_bytes);
  bool is_rising = true;
  for (const int lane : each(access.lanes)) {
    const u32 unit = access.offsets[lane] >> shift;
    if (count_ > 0 && unit == units_[count_ - 1]) continue;
    is_rising = is_rising && (count_ == 0 || unit > units_[count_ - 1]);
    units_[count_++] = unit;
  }
  if (is_rising) return;
  std::sort(units_.begin(), units_.begin() + count_);
  count_ = std::unique(units_.begin(), units_.begin() + count_) - units_.begin();
}

}  // namespace gpulab::emulator
