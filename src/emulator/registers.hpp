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

  const Plane& high_half(Reg reg) const {
    static constexpr AlignedPlane zeros{};
    return reg.is_wide ? planes_[reg.plane + 1] : zeros;
  }

  // Gives a function from a lane to its value, as it is when that is called.
  template <class T>
  auto view(Reg reg) const {
    const Plane& low = planes_[reg.plane];
    const Plane& high = high_half(reg);
    const u32 flip = std::is_same_v<T, Predicate> && reg.negated ? 1 : 0;
    return [&low, &high, flip](int lane) {
      return from_bits<T>(sizeof(T) == 8 ? u64{high[lane]} << 32 | low[lane] : low[lane] ^ flip);
    };
  }

  template <class T>
  Lanes<T> read(Reg reg) const {
    return make_lanes(view<T>(reg));
  }

  LaneMask read_mask(Reg predicate) const {
    const Plane& values = planes_[predicate.plane];
    const LaneMask set = lanes_where([&](int i) { return values[i] & 1; });
    return predicate.negated ? ~set : set;
  }

  template <class T>
  [[gnu::always_inline]] void write(Reg reg, Lanes<T> values, LaneMask lanes) {
    if (lanes != all_lanes || reg.is_wide != (sizeof(T) == 8)) [[unlikely]]
      return write_some(reg, values, lanes);
    auto* const planes = &planes_[reg.plane];
    for (int i = 0; i < warp_size; ++i) planes[0][i] = static_cast<u32>(to_bits(values[i]));
    for (int i = 0; i < warp_size && sizeof(T) == 8; ++i)
      planes[1][i] = static_cast<u32>(to_bits(values[i]) >> 32);
  }

  void merge(u32 index, const Plane& values, LaneMask lanes) {
    assign(planes_[index], values, lanes);
  }

 private:
  template <class T>
  [[gnu::noinline]] void write_some(Reg reg, Lanes<T> values, LaneMask lanes) {
    merge(reg.plane, make_lanes([&](int i) { return static_cast<u32>(to_bits(values[i])); }),
          lanes);
    if (!reg.is_wide) return;
    merge(reg.plane + 1,
          make_lanes([&](int i) { return static_cast<u32>(to_bits(values[i]) >> 32); }), lanes);
  }

  struct alignas(64) AlignedPlane : Plane {};
  std::vector<AlignedPlane> planes_;
};

}  // namespace gpulab::emulator
