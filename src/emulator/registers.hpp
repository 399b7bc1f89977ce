#pragma once

#include <type_traits>
#include <vector>

#include "emulator/lanes.hpp"

namespace gpulab::emulator {

// 32 bits of each lane. A 64-bit register is two planes, and a predicate one of zeros and ones.
// Constants have planes too, so that no instruction needs to tell them from registers.
using Plane = Lanes<u32>;

struct Reg {
  u32 plane = 0;
  bool is_wide = false;
  bool negated = false;  // As in !%p1.
};

// Takes the results that nobody wants.
inline constexpr Reg sink{.plane = 0, .is_wide = true};

// The lanes of a predicate are words, which the CPU's vector instructions like better than bytes.
enum class Predicate : u32 { no, yes };

template <class T>
using BitsOf = std::conditional_t<
    sizeof(T) == 8, u64,
    std::conditional_t<sizeof(T) == 4, u32, std::conditional_t<sizeof(T) == 2, u16, u8>>>;

template <class T>
T from_bits(u64 bits) {
  return std::bit_cast<T>(static_cast<BitsOf<T>>(bits));
}

// A signed integer keeps its sign, as it must when it goes into a wider register.
template <class T>
u64 to_bits(T value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<u64>(value);
  } else {
    return std::bit_cast<BitsOf<T>>(value);
  }
}

class Registers {
 public:
  explicit Registers(u32 planes) : planes_(planes) {}

  Plane& plane(u32 index) { return planes_[index]; }

  u64 at(Reg reg, int lane) const {
    return (reg.is_wide ? u64{planes_[reg.plane + 1][lane]} << 32 : 0) |
           (planes_[reg.plane][lane] ^ (reg.negated ? 1 : 0));
  }

  template <class T>
  Lanes<T> read(Reg reg) const {
    const Plane& low = planes_[reg.plane];
    if (sizeof(T) == 8 && reg.is_wide) {
      const Plane& high = planes_[reg.plane + 1];
      return make_lanes([&](int i) { return from_bits<T>(u64{high[i]} << 32 | low[i]); });
    }
    const u32 flip = std::is_same_v<T, Predicate> && reg.negated ? 1 : 0;
    return make_lanes([&](int i) { return from_bits<T>(low[i] ^ flip); });
  }

  LaneMask read_mask(Reg predicate) const {
    const Plane& values = planes_[predicate.plane];
    const LaneMask set = lanes_where([&](int i) { return values[i] & 1; });
    return predicate.negated ? ~set : set;
  }

  template <class T>
  void write(Reg reg, const Lanes<T>& values, LaneMask lanes) {
    merge(reg.plane, make_lanes([&](int i) { return static_cast<u32>(to_bits(values[i])); }),
          lanes);
    if (!reg.is_wide) return;
    merge(reg.plane + 1,
          make_lanes([&](int i) { return static_cast<u32>(to_bits(values[i]) >> 32); }), lanes);
  }

  void merge(u32 index, const Plane& values, LaneMask lanes) {
    assign(planes_[index], values, lanes);
  }

 private:
  std::vector<Plane> planes_;
};

}  // namespace gpulab::emulator
