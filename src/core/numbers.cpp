#include "core/numbers.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <span>

#include "core/error.hpp"
#include "core/text.hpp"

namespace gpulab {
namespace {

std::optional<double> parse_plain(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  if (error != std::errc{} || end != text.end() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string scaled(double value, double step, std::span<const char* const> units) {
  std::size_t unit = 0;
  for (; unit + 1 < units.size() && value >= 999.5; ++unit) value /= step;
  return three_digits(value) + units[unit];
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  const std::string word = lowercase(trim(text));
  if (word.empty()) return std::nullopt;

  if (const auto parts = split(word, '^'); parts.size() == 2) {
    const auto base = parse_plain(parts[0]);
    const auto exponent = parse_plain(parts[1]);
    if (!base || !exponent || *base <= 0) return std::nullopt;
    return std::pow(*base, *exponent);
  }
  if (const auto power = std::string_view("kmg").find(word.back()); power != std::string::npos) {
    const auto factor = parse_plain(word.substr(0, word.size() - 1));
    if (!factor) return std::nullopt;
    return *factor * std::pow(1024.0, static_cast<double>(power + 1));
  }
  return parse_plain(word);
}

double require_number(std::string_view flag, std::string_view text) {
  if (const auto value = parse_number(text)) return *value;
  throw UsageError("{} '{}' is not a number; write it as 1000, 1e6, 2^20 or 64K", flag, text);
}

Index parse_integer(std::string_view flag, std::string_view text, Index min, Index max) {
  const double value = require_number(flag, text);
  if (value != std::floor(value) || value < static_cast<double>(min) ||
      value > static_cast<double>(max)) {
    throw UsageError("{} {} must be a whole number from {} to {}", flag, text, format_size(min),
                     format_size(max));
  }
  return static_cast<Index>(value);
}

Dim3 parse_shape(std::string_view flag, std::string_view text) {
  const auto parts = split(lowercase(text), 'x');
  std::array<Index, 3> extents{1, 1, 1};
  for (std::size_t axis = 0; axis < parts.size(); ++axis) {
    const double extent = parse_number(parts[axis]).value_or(0);
    if (axis >= extents.size() || extent != std::floor(extent) || extent < 1 ||
        extent > std::numeric_limits<std::int32_t>::max()) {
      throw UsageError("{} {} is not a shape; write 256, 32x8 or 4x4x4, each from 1 to 2^31 - 1",
                       flag, text);
    }
    extents[axis] = static_cast<Index>(extent);
  }
  return {extents[0], extents[1], extents[2]};
}

std::string format_size(Index size) {
  const auto bits = static_cast<std::uint64_t>(size);
  if (size >= (1 << 14) && std::has_single_bit(bits)) {
    return fmt::format("2^{}", std::countr_zero(bits));
  }
  return std::to_string(size);
}

std::string three_digits(double value) {
  const int decimals = value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
  return fmt::format("{:.{}f}", value, decimals);
}

std::string format_bytes(double bytes) {
  if (bytes < 1000) return fmt::format("{:.0f} B", bytes);
  return scaled(bytes, 1024, std::array{" B", " KiB", " MiB", " GiB", " TiB", " PiB"});
}

std::string format_count(double count) {
  if (count < 10000) return fmt::format("{:.0f}", count);
  return scaled(count, 1000, std::array{"", "K", "M", "G", "T"});
}

std::string format_microseconds(double microseconds) {
  return scaled(microseconds, 1000, std::array{" us", " ms", " s"});
}

}  // namespace gpulab
