// What a lab's folder says in place of a driver in C++. Numbers are kept as Expressions.
#pragma once

#include <optional>

#include "core/embedded.hpp"
#include "course/param_spec.hpp"

namespace gpulab {

enum class ElementType { f32, f64, i32, u32, i64, u64, u8 };

constexpr auto names_of(ElementType /*tag*/) {
  return std::to_array<std::string_view>(
      {"float", "double", "int", "unsigned", "long long", "unsigned long long", "unsigned char"});
}

constexpr bool is_real(ElementType type) { return type <= ElementType::f64; }

// Calls `visit` with a value of that type.
auto with_type(ElementType type, const auto& visit) {
  switch (type) {
    case ElementType::f32: return visit(float{});
    case ElementType::f64: return visit(double{});
    case ElementType::i32: return visit(std::int32_t{});
    case ElementType::u32: return visit(std::uint32_t{});
    case ElementType::i64: return visit(std::int64_t{});
    case ElementType::u64: return visit(std::uint64_t{});
    case ElementType::u8: break;
  }
  return visit(std::uint8_t{});
}

enum class BufferRole { input, output, updated, scratch };

constexpr auto names_of(BufferRole /*tag*/) {
  return std::to_array<std::string_view>({"input", "output", "updated", "scratch"});
}

struct BufferRecipe {
  std::string name;
  BufferRole role{};
  ElementType type{};
  std::string count;
  std::string low, high;         // Of its random data.
  std::optional<double> starts;  // What each element is set to before the launches.
  std::optional<double> tolerance, relative_tolerance;  // With neither, one is derived.

  bool has_data() const { return role == BufferRole::input || role == BufferRole::updated; }
  bool is_checked() const { return role == BufferRole::output || role == BufferRole::updated; }
  bool derives_tolerance() const {
    return is_checked() && is_real(type) && !tolerance && !relative_tolerance;
  }
};

struct LaunchRecipe {
  std::string kernel;
  std::vector<std::string> template_arguments;
  std::string grid, block, shared_bytes;
  std::vector<std::string> arguments;  // Each a buffer's name, or a number.
};

// Conditions, each with the reason to give where it does not hold.
using Requirements = std::map<std::string, std::string>;

struct VariantRecipe {
  Settings header;
  std::vector<LaunchRecipe> launches;
  Requirements requirements;
  bool is_private = false;  // It is left out of what students get.
};

struct Recipe {
  std::string folder;  // As messages name it.
  bool is_built_in = false;
  std::vector<std::string> extents;
  std::vector<BufferRecipe> buffers;
  std::vector<LaunchRecipe> launches;  // Of a learner's kernels.
  Requirements requirements;
  std::map<std::string, VariantRecipe> variants;
  std::string bytes, flops;
  Files reference_files;  // reference.cpp and the folder's headers.
  std::vector<std::string> reference_arguments;

  const BufferRecipe* buffer(std::string_view name) const {
    const auto found = std::ranges::find(buffers, name, &BufferRecipe::name);
    return found == buffers.end() ? nullptr : &*found;
  }
};

inline constexpr const char* reference_file = "reference.cpp";

}  // namespace gpulab
