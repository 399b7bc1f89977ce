// The emulator works on a warp at a time: every value is 32 values, one for each lane.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/geometry.hpp"

namespace gpulab::emulator {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using s8 = std::int8_t;
using s16 = std::int16_t;
using s32 = std::int32_t;
using s64 = std::int64_t;

template <class T>
using Lanes = std::array<T, warp_size>;

// Bit i stands for lane i.
using LaneMask = u32;
inline constexpr LaneMask all_lanes = ~LaneMask{0};

constexpr LaneMask bit(int lane) { return LaneMask{1} << lane; }
constexpr bool has(LaneMask mask, int lane) { return (mask & bit(lane)) != 0; }
constexpr int first_lane(LaneMask mask) { return std::countr_zero(mask); }

template <class Function>
constexpr auto make_lanes(Function of_lane) {
  Lanes<decltype(of_lane(0))> values;
  for (int lane = 0; lane < warp_size; ++lane) values[lane] = of_lane(lane);
  return values;
}

template <class T>
Lanes<T> broadcast(T value) {
  return make_lanes([=](int /*lane*/) { return value; });
}

// Loops that look a lane's bit up, and do not shift for it, become vector instructions.
inline constexpr auto lane_bits = make_lanes(bit);

// Copies `from` to `to` in the lanes of `mask`.
inline void assign(Lanes<u32>& to, const Lanes<u32>& from, LaneMask mask) {
  if (mask == all_lanes) [[likely]] {
    for (int i = 0; i < warp_size; ++i) to[i] = from[i];
    return;
  }
  for (int i = 0; i < warp_size; ++i) {
    const u32 ones = (mask & lane_bits[i]) != 0 ? ~u32{0} : 0;
    to[i] = (from[i] & ones) | (to[i] & ~ones);
  }
}

template <class Predicate>
LaneMask lanes_where(Predicate holds) {
  LaneMask mask = 0;
  for (int lane = 0; lane < warp_size; ++lane)
    mask |= lane_bits[lane] & (holds(lane) ? ~u32{0} : 0);
  return mask;
}

// For `for (const int lane : each(mask))`.
struct LaneRange {
  LaneMask rest;

  LaneRange begin() const { return *this; }
  static LaneRange end() { return {0}; }
  int operator*() const { return first_lane(rest); }
  void operator++() { rest &= rest - 1; }
  bool operator==(const LaneRange&) const = default;
};

constexpr LaneRange each(LaneMask mask) { return {mask}; }

}  // namespace gpulab::emulator
