// Instructions in which each lane computes one result from its own operands. Such an instruction
// is one row: its form, its types, and a lambda that does it for one lane.
//
//   lanewise<Bits>(table, "and", []<class T>(T a, T b) -> T { return a & b; });
#pragma once

#include <tuple>

#include "emulator/ops/table.hpp"

namespace gpulab::emulator {

// A PTX type, with the C++ type that stands for it.
template <ptx::Type Name, class Value>
struct Typed {
  static constexpr ptx::Type name = Name;
  using type = Value;
};

using B16 = Typed<ptx::Type::b16, u16>;
using B32 = Typed<ptx::Type::b32, u32>;
using B64 = Typed<ptx::Type::b64, u64>;
using U16 = Typed<ptx::Type::u16, u16>;
using U32 = Typed<ptx::Type::u32, u32>;
using U64 = Typed<ptx::Type::u64, u64>;
using S16 = Typed<ptx::Type::s16, s16>;
using S32 = Typed<ptx::Type::s32, s32>;
using S64 = Typed<ptx::Type::s64, s64>;
using F32 = Typed<ptx::Type::f32, float>;
using F64 = Typed<ptx::Type::f64, double>;

// Inlined for each of the table's hundreds of rows, it would slow the build.
[[gnu::noinline]] inline std::string with_type(std::string_view form, ptx::Type type) {
  return std::string(form) + "." + std::string(name_of(type));
}

template <class... Members>
struct Types {
  // Calls visit(Member{}, "form.type") for each member.
  template <class Visit>
  static void for_each(std::string_view form, Visit visit) {
    (visit(Members{}, with_type(form, Members::name)), ...);
  }
};

using Bits = Types<B16, B32, B64>;
using Signed = Types<S16, S32, S64>;
using Integers = Types<U16, U32, U64, S16, S32, S64>;
using Words = Types<U32, U64, S32, S64>;
using Floats = Types<F32, F64>;

// How a literal is to be read for an operand of type T.
template <class T>
inline constexpr ptx::Type literal_type = std::is_same_v<T, float>       ? ptx::Type::f32
                                          : std::is_same_v<T, double>    ? ptx::Type::f64
                                          : std::is_same_v<T, Predicate> ? ptx::Type::pred
                                          : sizeof(T) == 8               ? ptx::Type::b64
                                                                         : ptx::Type::b32;

// Reads a result and one source for each of Args, and applies `of_lane` to every lane. Idle lanes
// are computed too, which lets the CPU use its vector instructions; so `of_lane` must not trap.
template <class... Args, class Function>
Action map_lanes(Reader& reader, Function of_lane) {
  reader.op().is_plain = true;
  const Reg result = reader.result();
  const std::array sources{reader.source(literal_type<Args>)...};
  return [=]<std::size_t... I>(std::index_sequence<I...>)->Action {
    return vectorised([=](Warp& warp) {
      const std::tuple values{warp.registers().view<Args>(sources[I])...};
      warp.write(result,
                 make_lanes([&](int lane) { return of_lane(std::get<I>(values)(lane)...); }));
    });
  }
  (std::index_sequence_for<Args...>{});
}

// The same, with Args taken from the call operator that `signature` points to.
template <class Function, class Result, class Owner, class... Args>
Action map_lanes_as(Reader& reader, Function of_lane,
                    Result (Owner::* /*signature*/)(Args...) const) {
  return map_lanes<Args...>(reader, of_lane);
}

template <class Function, class T>
constexpr auto signature_for = &Function::template operator()<T>;

template <class TypeList, class Function>
void lanewise(OpcodeTable& table, std::string_view form, Function /*of_lane*/) {
  TypeList::for_each(form, [&]<class Member>(Member, const std::string& typed_form) {
    table.add(typed_form, [=](Reader& reader) {
      using T = Member::type;
      const auto of_lane = [](auto... values) {
        return Function{}.template operator()<T>(values...);
      };
      return map_lanes_as(reader, of_lane, signature_for<Function, T>);
    });
  });
}

}  // namespace gpulab::emulator
