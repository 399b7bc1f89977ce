// The rules that a GPU's floating-point arithmetic follows, where they are not simply the CPU's.
#pragma once

#include <cfenv>
#include <cmath>
#include <limits>

#include "emulator/decode/reader.hpp"

namespace gpulab::emulator {

// In the order of .rn, .rz, .rm and .rp.
enum class Rounding { nearest, toward_zero, down, up };

inline Rounding take_rounding(Reader& reader) {
  return static_cast<Rounding>(reader.take_any({"rn", "rz", "rm", "rp"}).value_or(0));
}

// Has the CPU round that way while `action` runs. The call through Action keeps the compiler from
// moving arithmetic across the change of mode.
inline Action rounded(Rounding rounding, Action action) {
  if (rounding == Rounding::nearest) return action;
  constexpr std::array modes{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  return [mode = modes[static_cast<std::size_t>(rounding)], inner = std::move(action)](Warp& warp) {
    std::fesetround(mode);
    inner(warp);
    std::fesetround(FE_TONEAREST);
  };
}

// What .ftz does to a subnormal number.
template <class T>
T flushed(T value) {
  return std::abs(value) < std::numeric_limits<T>::min() ? std::copysign(T{0}, value) : value;
}

// What .sat does. NaN becomes zero.
template <class T>
T clamped_to_unit(T value) {
  return value > 1 ? 1 : value > 0 ? value : 0;
}

// Every NaN of single precision that a GPU computes has these bits.
inline float canonical(float value) {
  return from_bits<float>(std::isnan(value) ? 0x7fffffff : std::bit_cast<u32>(value));
}
inline double canonical(double value) { return value; }

// A NaN loses to a number, and -0 is less than +0.
template <class T>
T least(T a, T b) {
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) ? b : a;
  return a < b || (a == b && std::signbit(a)) ? a : b;
}

template <class T>
T greatest(T a, T b) {
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) ? b : a;
  return a > b || (a == b && !std::signbit(a)) ? a : b;
}

}  // namespace gpulab::emulator
