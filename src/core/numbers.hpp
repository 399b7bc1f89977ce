// Numbers as people write and read them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/geometry.hpp"

namespace gpulab {

// Reads 1000, 0.5, 1e6, 2^20 or 64K, where K, M and G are powers of 1024.
std::optional<double> parse_number(std::string_view text);

// The same, or a UsageError that names `flag`.
double require_number(std::string_view flag, std::string_view text);

// Reads a whole number from `min` to `max`, or throws a UsageError that names `flag`.
Index parse_integer(std::string_view flag, std::string_view text, Index min, Index max);

// Reads 256, 32x8 or 4x4x4, or throws a UsageError that names `flag`.
Dim3 parse_shape(std::string_view flag, std::string_view text);

// Exact: "2^28" for a large power of two, else the digits.
std::string format_size(Index size);

// To three significant digits: "1.50 GiB", "12.3K", "348 us".
std::string format_bytes(double bytes);
std::string format_count(double count);
std::string format_microseconds(double microseconds);
std::string three_digits(double value);

}  // namespace gpulab
