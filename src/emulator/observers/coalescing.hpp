// Global memory is served in sectors of 32 bytes, four to a line of 128.
#pragma once

#include <span>

#include "emulator/observer.hpp"

namespace gpulab::emulator {

inline constexpr u32 sector_bytes = 32;
inline constexpr u32 sectors_per_line = 4;

// The distinct units of `unit_bytes` that an access touches, in rising order.
class Touched {
 public:
  Touched() = default;
  Touched(const Access& access, u32 unit_bytes);

  void move_by(u32 units) {
    for (u32& unit : units_) unit += units;
  }

  std::span<const u32> units() const { return std::span(units_).first(count_); }
  Index count() const { return count_; }

 private:
  Lanes<u32> units_;
  u32 count_ = 0;
};

}  // namespace gpulab::emulator
