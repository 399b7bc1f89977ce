// An --arg of `gpulab launch`: i32=1000, or f32[65536]=zeros|iota|random|NUMBER|@FILE.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "ptx/types.hpp"

namespace gpulab {

class ArgumentSpec {
 public:
  // Throws a UsageError that says what is wrong with `text`.
  explicit ArgumentSpec(std::string text);

  const std::string& text() const { return text_; }
  ptx::Type type() const { return type_; }
  bool is_buffer() const { return count_.has_value(); }
  Index count() const { return count_.value_or(1); }
  Index bytes() const { return count() * bytes_of(type_); }
  // Empty unless the values come from a file.
  std::string file() const { return value_.starts_with('@') ? value_.substr(1) : ""; }

  void read_file_if_any();
  // The values from `first` on that fill `data`. A file must have been read.
  void generate(Index first, std::span<std::byte> data, std::uint64_t seed) const;

  // The first few and the last of some values of this type.
  std::string preview(std::span<const std::byte> data) const;

 private:
  std::uint64_t encode(double value) const;
  std::uint64_t parse_value() const;
  void require_whole_file() const;
  [[noreturn]] void refuse(std::string_view why) const;

  std::string text_;
  ptx::Type type_{};
  std::optional<Index> count_;
  std::string value_;
  std::optional<std::uint64_t> constant_;
  std::shared_ptr<const std::string> content_;
};

// What --arg calls the type: i32 for s32.
std::string argument_type_name(ptx::Type type);

}  // namespace gpulab
