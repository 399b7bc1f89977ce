// Logic, shifts and bit fields.
#include <algorithm>

#include "emulator/ops/lanewise.hpp"

namespace gpulab::emulator {
namespace {

template <class T>
constexpr u32 width = 8 * sizeof(T);

// Unlike C++, PTX defines shifts past the width: everything is shifted out.
template <class T>
T shifted_left(T value, u32 count) {
  return count >= width<T> ? 0 : static_cast<T>(value << count);
}

template <class T>
T shifted_right(T value, u32 count) {
  if (std::is_signed_v<T>) return value >> std::min(count, width<T> - 1);
  return count >= width<T> ? 0 : value >> count;
}

template <class T>
T low_bits(u32 count) {
  return ~shifted_left(static_cast<T>(-1), count);
}

u64 joined(u32 low, u32 high) { return u64{high} << 32 | low; }

template <class T>
T reversed(T value) {
  T result = 0;
  for (u32 i = 0; i < width<T>; ++i) result = result << 1 | (value >> i & 1);
  return result;
}

// The highest bit that differs from the sign, or all ones if there is none.
template <class T>
u32 highest_bit(T value) {
  const auto bits =
      static_cast<BitsOf<T>>(std::is_signed_v<T> && value >> (width<T> - 1) ? ~value : value);
  return width<T> - 1 - std::countl_zero(bits);
}

template <class T>
T extracted(T value, u32 start, u32 length) {
  using U = BitsOf<T>;
  start &= 0xff;
  length &= 0xff;
  const U field = static_cast<U>(shifted_right(value, start)) & low_bits<U>(length);
  const bool negative =
      std::is_signed_v<T> && length > 0 && (shifted_right(value, start + length - 1) & 1) != 0;
  return negative ? field | ~low_bits<U>(length) : field;
}

template <class T>
T inserted(T field, T value, u32 start, u32 length) {
  const T mask = shifted_left(low_bits<T>(length & 0xff), start & 0xff);
  return (value & ~mask) | (shifted_left(field, start & 0xff) & mask);
}

// Each nibble of `selector` picks one of eight bytes; its top bit spreads that byte's sign instead.
u32 permuted(u32 low, u32 high, u32 selector) {
  u32 result = 0;
  for (int i = 0; i < 4; ++i) {
    const u32 nibble = selector >> 4 * i;
    const auto byte = static_cast<s8>(joined(low, high) >> 8 * (nibble & 7));
    result |= u32{static_cast<u8>((nibble & 8) != 0 ? byte >> 7 : byte)} << 8 * i;
  }
  return result;
}

// The position of the n-th set bit above `base`, or below it if n is negative, counting `base`
// itself.
u32 nth_set_bit(u32 mask, u32 base, s32 n) {
  if (n == 0) return base < 32 && has(mask, static_cast<int>(base)) ? base : ~0U;
  s64 left = std::abs(s64{n});
  for (u32 at = base; at<32; n> 0 ? ++at : --at) {
    if (has(mask, static_cast<int>(at)) && --left == 0) return at;
  }
  return ~0U;
}

u32 looked_up(u32 a, u32 b, u32 c, u32 truth_table) {
  u32 result = 0;
  for (int row = 0; row < 8; ++row) {
    if (has(truth_table, row))
      result |= (has(row, 2) ? a : ~a) & (has(row, 1) ? b : ~b) & (has(row, 0) ? c : ~c);
  }
  return result;
}

}  // namespace

void add_bit_ops(OpcodeTable& table) {
  using Word = Types<B32>;
  using BitWords = Types<B32, B64>;
  using Truths = Types<Typed<ptx::Type::pred, Predicate>>;

  // clang-format off
  lanewise<Bits>(table, "and", []<class T>(T a, T b) -> T { return a & b; });
  lanewise<Bits>(table, "or", []<class T>(T a, T b) -> T { return a | b; });
  lanewise<Bits>(table, "xor", []<class T>(T a, T b) -> T { return a ^ b; });
  lanewise<Bits>(table, "not", []<class T>(T a) -> T { return ~a; });
  lanewise<Bits>(table, "cnot", []<class T>(T a) -> T { return a == 0; });
  lanewise<Word>(table, "lop3", []<class T>(T a, T b, T c, T rows) { return looked_up(a, b, c, rows); });

  // Machine code folds most of these into the comparisons that feed them.
  lanewise<Truths>(table, "and", []<class T>(T a, T b) -> u32 { return to_bits(a) & to_bits(b); });
  lanewise<Truths>(table, "or", []<class T>(T a, T b) -> u32 { return to_bits(a) | to_bits(b); });
  lanewise<Truths>(table, "xor", []<class T>(T a, T b) -> u32 { return to_bits(a) ^ to_bits(b); });
  lanewise<Truths>(table, "not", []<class T>(T a) -> u32 { return to_bits(a) ^ 1; });

  lanewise<Bits>(table, "shl", []<class T>(T a, u32 n) { return shifted_left(a, n); });
  lanewise<Bits>(table, "shr", []<class T>(T a, u32 n) { return shifted_right(a, n); });
  lanewise<Integers>(table, "shr", []<class T>(T a, u32 n) { return shifted_right(a, n); });
  lanewise<Word>(table, "shf.l.wrap", []<class T>(T a, T b, T n) -> T { return joined(a, b) << n % 32 >> 32; });
  lanewise<Word>(table, "shf.r.wrap", []<class T>(T a, T b, T n) -> T { return joined(a, b) >> n % 32; });
  lanewise<Word>(table, "shf.l.clamp", []<class T>(T a, T b, T n) -> T {
    return joined(a, b) << std::min(n, 32U) >> 32;
  });
  lanewise<Word>(table, "shf.r.clamp", []<class T>(T a, T b, T n) -> T {
    return joined(a, b) >> std::min(n, 32U);
  });

  lanewise<BitWords>(table, "popc", []<class T>(T a) -> u32 { return std::popcount(a); });
  lanewise<BitWords>(table, "clz", []<class T>(T a) -> u32 { return std::countl_zero(a); });
  lanewise<BitWords>(table, "brev", []<class T>(T a) { return reversed(a); });
  lanewise<Words>(table, "bfind", []<class T>(T a) { return highest_bit(a); });
  lanewise<Words>(table, "bfind.shiftamt", []<class T>(T a) {
    return highest_bit(a) == ~0U ? ~0U : width<T> - 1 - highest_bit(a);
  });
  lanewise<Words>(table, "bfe", []<class T>(T a, u32 at, u32 n) { return extracted(a, at, n); });
  lanewise<BitWords>(table, "bfi", []<class T>(T a, T b, u32 at, u32 n) { return inserted(a, b, at, n); });
  lanewise<Word>(table, "bmsk.clamp", []<class T>(T at, T n) { return shifted_left(low_bits<T>(n), at); });
  lanewise<Word>(table, "bmsk.wrap", []<class T>(T at, T n) { return low_bits<T>(n % 32) << at % 32; });
  lanewise<Word>(table, "fns", []<class T>(T mask, T base, s32 n) { return nth_set_bit(mask, base, n); });
  lanewise<Word>(table, "prmt", []<class T>(T a, T b, T selector) { return permuted(a, b, selector); });
  // clang-format on
}

}  // namespace gpulab::emulator
