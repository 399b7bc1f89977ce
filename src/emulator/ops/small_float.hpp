// The 16-bit floating-point formats, by way of double.
#pragma once

#include "emulator/lanes.hpp"
#include "ptx/types.hpp"

namespace gpulab::emulator {

class SmallFloat {
 public:
  // For f16, bf16 and their pairs.
  explicit SmallFloat(ptx::Type type)
      : fraction_bits_(type == ptx::Type::f16 || type == ptx::Type::f16x2 ? 10 : 7) {}

  double decode(u16 bits) const;
  // Rounds in the CPU's present mode.
  u16 encode(double value) const;

  // The same for a warp. Its values are `shift` bits up in their words.
  Lanes<double> decode(const Lanes<u32>& words, int shift, bool flushes) const;
  Lanes<u32> encode_to_nearest(const Lanes<double>& values, bool flushes) const;

  // What .ftz does to a subnormal number.
  u16 flush(u16 bits) const { return (bits & infinity()) == 0 ? bits & sign_bit : bits; }

 private:
  static constexpr u16 sign_bit = 0x8000;

  // What is too large becomes infinite, whatever the mode.
  u16 encode_outward(double value) const;
  u16 infinity() const { return 0x7fff >> fraction_bits_ << fraction_bits_; }
  // The exponent of the last bit of a subnormal number.
  int least_exponent() const { return 2 - (1 << (14 - fraction_bits_)) - fraction_bits_; }

  int fraction_bits_;
};

constexpr bool is_small_float(ptx::Type type) {
  return type >= ptx::Type::f16 && type <= ptx::Type::bf16x2;
}

}  // namespace gpulab::emulator
