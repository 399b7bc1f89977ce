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

double SmallFloat::decode(u16 bits) const {
  const int magnitude = bits & ~sign_bit;
  const int binade = std::max(1, magnitude >> fraction_bits_) - 1;
  const double value = magnitude > infinity()    ? NAN
                       : magnitude == infinity() ? INFINITY
                                                 : (magnitude - (binade << fraction_bits_)) *
                                                       power_of_two(least_exponent() + binade);
  return (bits & sign_bit) != 0 ? -value : value;
}

u16 SmallFloat::encode(double value) const {
  if (std::isnan(value)) return 0x7fff;
  const u16 sign = std::signbit(value) ? sign_bit : 0;
  if (std::isinf(value)) return sign | infinity();
  if (value == 0) return sign;

  // Counted in units of its last place, the value rounds like a whole number. A carry out of the
  // fraction then raises the exponent by itself.
  const int last_place = std::max(least_exponent(), exponent_of(value) - fraction_bits_);
  const auto units = static_cast<int>(std::abs(std::nearbyint(value * power_of_two(-last_place))));
  const int magnitude = ((last_place - least_exponent()) << fraction_bits_) + units;
  if (magnitude < infinity()) return sign | magnitude;

  const int mode = std::fegetround();
  const bool rounds_outward = mode == FE_TONEAREST || mode == (value > 0 ? FE_UPWARD : FE_DOWNWARD);
  return sign | (rounds_outward ? infinity() : infinity() - 1);
}

}  // namespace gpulab::emulator
