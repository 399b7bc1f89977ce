// A parameter's text, which may be a list or a range, as the values that it stands for.
#pragma once

#include <string>
#include <vector>

#include "course/param_spec.hpp"

namespace gpulab {

inline constexpr std::size_t max_sweep_points = 10'000;

struct Point {
  Value value;
  std::string objection;  // Why the catalogue does not allow the value; empty if it does.
};

// Reads 256, 64,128 or 32:1024:x2. A lone value that is not allowed is a UsageError; in a sweep it
// only carries its objection. A toggle that is off has no point.
std::vector<Point> parse_sweep(const ParamSpec& param, std::string_view text);

// "1 to 1024" or "8, 16 or 32".
std::string allowed_values(const ParamSpec& param);

}  // namespace gpulab
