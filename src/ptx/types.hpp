// PTX's data types and state spaces.
#pragma once

#include <array>
#include <string_view>

#include "core/names.hpp"

namespace gpulab::ptx {

// clang-format off
enum class Type {
  pred, b8, b16, b32, b64, b128, u8, u16, u32, u64, s8, s16, s32, s64,
  f16, f16x2, bf16, bf16x2, f32, f64,
};

constexpr auto names_of(Type /*tag*/) {
  return std::to_array<std::string_view>({
      "pred", "b8", "b16", "b32", "b64", "b128", "u8", "u16", "u32", "u64", "s8", "s16", "s32", "s64",
      "f16", "f16x2", "bf16", "bf16x2", "f32", "f64"});
}
// clang-format on

constexpr int bytes_of(Type type) {
  constexpr std::array bytes{1, 1, 2, 4, 8, 16, 1, 2, 4, 8, 1, 2, 4, 8, 2, 4, 2, 4, 4, 8};
  return bytes[static_cast<std::size_t>(type)];
}

constexpr bool is_signed(Type type) { return type >= Type::s8 && type <= Type::s64; }
constexpr bool is_float(Type type) { return type >= Type::f16; }

enum class Space { generic, reg, param, local, shared, constant, global };

constexpr auto names_of(Space /*tag*/) {
  return std::to_array<std::string_view>(
      {"generic", "reg", "param", "local", "shared", "const", "global"});
}

}  // namespace gpulab::ptx
