#include "emulator/ops/small_float.hpp"

#include <algorithm>
#include <cfenv>
#include <cmath>

namespace gpulab::emulator {
namespace {

// std::ldexp and std::ilogb would take most of the time of arithmetic on halves.
double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<u64>(exponent + 1023) << 52);
}
int exponent_of(double value) {
  return static_cast<int>(std::bit_cast<u64>(value) >> 52 & 0x7ff) - 1023;
}

}  // namespace

// This and encode_outward have no branches, so that loops over lanes become vector instructions.
double SmallFloat::decode(u16 bits) const {
  const int magnitude = bits & ~sign_bit;
  const int binade = std::max(1, magnitude >> fraction_bits_) - 1;
  const double finite =
      (magnitude - (binade << fraction_bits_)) * power_of_two(least_exponent() + binade);
  const double value = magnitude > infinity() ? NAN : magnitude == infinity() ? INFINITY : finite;
  return (bits & sign_bit) != 0 ? -value : value;
}

// Counted in units of its last place, the value rounds like a whole number. A carry out of the
// fraction then raises the exponent by itself.
u16 SmallFloat::encode_outward(double value) const {
  constexpr int beyond_any_exponent = 200;
  constexpr double beyond_any_fraction = 4096;
  const int last_place = std::min(std::max(exponent_of(value) - fraction_bits_, least_exponent()),
                                  beyond_any_exponent);
  const double units = std::abs(std::nearbyint(value * power_of_two(-last_place)));
  const int magnitude = ((last_place - least_exponent()) << fraction_bits_) +
                        static_cast<int>(units < beyond_any_fraction ? units : beyond_any_fraction);
  const auto sign = static_cast<int>(std::bit_cast<u64>(value) >> 48) & sign_bit;
  return std::isnan(value) ? 0x7fff : sign | std::min<int>(magnitude, infinity());
}

u16 SmallFloat::encode(double value) const {
  const u16 bits = encode_outward(value);
  if ((bits & ~sign_bit) != infinity() || std::isinf(value)) return bits;
  const int mode = std::fegetround();
  const bool rounds_outward = mode == FE_TONEAREST || mode == (value > 0 ? FE_UPWARD : FE_DOWNWARD);
  return rounds_outward ? bits : bits - 1;
}

Lanes<double> SmallFloat::decode(const Lanes<u32>& words, int shift, bool flushes) const {
  return make_lanes([&](int i) {
    const auto bits = static_cast<u16>(words[i] >> shift);
    return decode(flushes ? flush(bits) : bits);
  });
}

Lanes<u32> SmallFloat::encode_to_nearest(const Lanes<double>& values, bool flushes) const {
  return make_lanes([&](int i) -> u32 {
    const u16 bits = encode_outward(values[i]);
    return flushes ? flush(bits) : bits;
  });
}

}  // namespace gpulab::emulator
