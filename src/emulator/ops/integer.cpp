// Arithmetic on integers. It wraps, so it is done on unsigned values.
#include <algorithm>
#include <limits>

#include "emulator/ops/lanewise.hpp"

namespace gpulab::emulator {
namespace {

__extension__ using u128 = unsigned __int128;
__extension__ using s128 = __int128;

template <class T>
using Unsigned = std::conditional_t<sizeof(T) == 8, u64, u32>;

template <class T>
using Wide = std::conditional_t<
    std::is_signed_v<T>,
    std::conditional_t<sizeof(T) == 2, s32, std::conditional_t<sizeof(T) == 4, s64, s128>>,
    std::conditional_t<sizeof(T) == 2, u32, std::conditional_t<sizeof(T) == 4, u64, u128>>>;

template <class T>
T plus(T a, T b) {
  return static_cast<Unsigned<T>>(a) + static_cast<Unsigned<T>>(b);
}

template <class T>
T minus(T a, T b) {
  return static_cast<Unsigned<T>>(a) - static_cast<Unsigned<T>>(b);
}

template <class T>
T low_product(T a, T b) {
  return static_cast<Unsigned<T>>(a) * static_cast<Unsigned<T>>(b);
}

template <class T>
Wide<T> wide_product(T a, T b) {
  return Wide<T>{a} * b;
}

template <class T>
T high_product(T a, T b) {
  return static_cast<T>(wide_product(a, b) >> 8 * sizeof(T));
}

template <class T>
Wide<T> product_of_24_bits(T a, T b) {
  const auto narrowed = [](T value) -> T {
    return static_cast<T>(static_cast<u32>(value) << 8) >> 8;
  };
  return wide_product(narrowed(a), narrowed(b));
}

s32 saturated(s64 value) {
  return static_cast<s32>(
      std::clamp<s64>(value, std::numeric_limits<s32>::min(), std::numeric_limits<s32>::max()));
}

// A GPU does not trap on division by zero; it gives all ones.
template <class T>
T quotient(T a, T b) {
  if (b == 0) return static_cast<T>(-1);
  return std::is_signed_v<T> && b == static_cast<T>(-1) ? minus<T>(0, a) : static_cast<T>(a / b);
}

template <class T>
T remainder(T a, T b) {
  return b == 0 ? static_cast<T>(-1) : minus(a, low_product(quotient(a, b), b));
}

template <class Divide>
void add_division(OpcodeTable& table, std::string_view form, Divide /*of_lane*/) {
  Integers::for_each(form, [&]<class Member>(Member, const std::string& typed_form) {
    table.add(typed_form, [](Reader& reader) -> Action {
      using T = Member::type;
      const Action divide = map_lanes<T, T>(reader, Divide{});
      return [=, divisor = reader.op().sources.back()](Warp& warp) {
        const auto divisors = warp.read<T>(divisor);
        if (const LaneMask zero =
                warp.active() & lanes_where([&](int i) { return divisors[i] == 0; }))
          warp.report(FindingKind::division_by_zero, first_lane(zero),
                      "divides an integer by zero");
        divide(warp);
      };
    });
  });
}

Action decode_address_sum(Reader& reader) {
  const u64 mark = reader.names().local_array_mark(reader.instruction());
  return map_lanes<u64, u64>(reader, [=](u64 a, u64 b) { return a + b + mark; });
}

// dp4a and dp2a: `c`, plus the products of the parts of `a` with bytes of `b` from `first_byte` on.
template <class PartOfA, class ByteOfB>
void add_dot_product(OpcodeTable& table, const std::string& form, int first_byte) {
  table.add(form, [=](Reader& reader) {
    return map_lanes<u32, u32, u32>(reader, [=](u32 a, u32 b, u32 c) {
      for (u32 k = 0; k < 4 / sizeof(PartOfA); ++k) {
        c += static_cast<PartOfA>(a >> 8 * sizeof(PartOfA) * k) *
             static_cast<ByteOfB>(b >> 8 * (first_byte + k));
      }
      return c;
    });
  });
}

enum class Carried { sum, difference, low_product, high_product };

// Most addresses come from this. It is quicker on the two halves than on what they make together.
Action decode_wide_add(Reader& reader) {
  reader.op().is_plain = true;
  const Reg result = reader.result();
  const std::array sources{reader.source(ptx::Type::b64), reader.source(ptx::Type::b64)};
  return vectorised([=](Warp& warp) {
    const Registers& registers = warp.registers();
    const auto a = registers.view<u32>(sources[0]);
    const auto b = registers.view<u32>(sources[1]);
    const Plane& a_high = registers.high_half(sources[0]);
    const Plane& b_high = registers.high_half(sources[1]);
    const auto low = make_lanes([&](int i) { return a(i) + b(i); });
    if (result.is_wide)
      warp.write({result.plane + 1}, make_lanes([&](int i) {
                   return a_high[i] + b_high[i] + (low[i] < a(i) ? 1 : 0);
                 }));
    warp.write({result.plane}, low);
  });
}

// add.cc, addc and their kin, which chain words through the carry flag.
template <class T, Carried Kind>
Action with_carry(Reader& reader, bool reads_carry) {
  using U = Unsigned<T>;
  constexpr bool multiplies = Kind == Carried::low_product || Kind == Carried::high_product;
  const Reg carry_in = reads_carry ? reader.names().carry() : reader.names().constant(0);
  const Reg carry_out = !reads_carry || reader.take("cc") ? reader.names().carry() : sink;
  const Reg result = reader.result();
  const Reg first = reader.source(literal_type<T>);
  const Reg factor = multiplies ? reader.source(literal_type<T>) : reader.names().constant(1);
  const Reg second = reader.source(literal_type<T>);

  return [=](Warp& warp) {
    const auto a = warp.read<T>(first);
    const auto b = warp.read<T>(factor);
    const auto c = warp.read<U>(second);
    const auto carry = warp.read<u32>(carry_in);
    const auto totals = make_lanes([&](int i) {
      const U term =
          Kind == Carried::high_product ? high_product(a[i], b[i]) : low_product(a[i], b[i]);
      return Kind == Carried::difference ? u128{term} - c[i] - carry[i]
                                         : u128{term} + c[i] + carry[i];
    });
    warp.write(result, make_lanes([&](int i) { return static_cast<U>(totals[i]); }));
    warp.write(carry_out, make_lanes([&](int i) -> u32 { return totals[i] >> 8 * sizeof(T) & 1; }));
  };
}

template <Carried Kind>
void add_carried(OpcodeTable& table, std::string_view starting, std::string_view continuing) {
  for (const bool continues : {false, true}) {
    Words::for_each(continues ? continuing : starting,
                    [&]<class Member>(Member, const std::string& form) {
                      table.add(form, [=](Reader& reader) {
                        return with_carry<typename Member::type, Kind>(reader, continues);
                      });
                    });
  }
}

}  // namespace

void add_integer_ops(OpcodeTable& table) {
  using Narrow = Types<U16, U32, S16, S32>;
  using Word = Types<U32, S32>;

  table.add("add.s64", decode_wide_add);
  // clang-format off
  lanewise<Narrow>(table, "add", []<class T>(T a, T b) { return plus(a, b); });
  lanewise<Integers>(table, "sub", []<class T>(T a, T b) { return minus(a, b); });
  lanewise<Signed>(table, "neg", []<class T>(T a) { return minus<T>(0, a); });
  lanewise<Signed>(table, "abs", []<class T>(T a) { return a < 0 ? minus<T>(0, a) : a; });
  lanewise<Integers>(table, "min", []<class T>(T a, T b) { return std::min(a, b); });
  lanewise<Integers>(table, "max", []<class T>(T a, T b) { return std::max(a, b); });
  lanewise<Types<S32>>(table, "add.sat", []<class T>(T a, T b) { return saturated(s64{a} + b); });
  lanewise<Types<S32>>(table, "sub.sat", []<class T>(T a, T b) { return saturated(s64{a} - b); });
  lanewise<Integers>(table, "sad", []<class T>(T a, T b, T c) {
    return plus(minus(std::max(a, b), std::min(a, b)), c);
  });

  lanewise<Integers>(table, "mul.lo", []<class T>(T a, T b) { return low_product(a, b); });
  lanewise<Integers>(table, "mul.hi", []<class T>(T a, T b) { return high_product(a, b); });
  lanewise<Narrow>(table, "mul.wide", []<class T>(T a, T b) { return wide_product(a, b); });
  lanewise<Word>(table, "mul24.lo", []<class T>(T a, T b) -> T { return product_of_24_bits(a, b); });
  lanewise<Integers>(table, "mad.lo", []<class T>(T a, T b, T c) { return plus(low_product(a, b), c); });
  lanewise<Integers>(table, "mad.hi", []<class T>(T a, T b, T c) { return plus(high_product(a, b), c); });
  lanewise<Narrow>(table, "mad.wide", []<class T>(T a, T b, Wide<T> c) {
    return plus(wide_product(a, b), c);
  });

  add_division(table, "div", []<class T>(T a, T b) { return quotient(a, b); });
  add_division(table, "rem", []<class T>(T a, T b) { return remainder(a, b); });
  // clang-format on

  table.add("add.u64", decode_address_sum);
  add_dot_product<s8, s8>(table, "dp4a.s32.s32", 0);
  add_dot_product<u8, u8>(table, "dp4a.u32.u32", 0);
  add_dot_product<s16, s8>(table, "dp2a.lo.s32.s32", 0);
  add_dot_product<u16, u8>(table, "dp2a.lo.u32.u32", 0);
  add_dot_product<s16, s8>(table, "dp2a.hi.s32.s32", 2);
  add_dot_product<u16, u8>(table, "dp2a.hi.u32.u32", 2);

  add_carried<Carried::sum>(table, "add.cc", "addc");
  add_carried<Carried::difference>(table, "sub.cc", "subc");
  add_carried<Carried::low_product>(table, "mad.lo.cc", "madc.lo");
  add_carried<Carried::high_product>(table, "mad.hi.cc", "madc.hi");
}

}  // namespace gpulab::emulator
