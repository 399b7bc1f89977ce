// The arithmetic in a lab.json, such as "ceil(n / block)".
#pragma once

#include <map>

#include "course/header.hpp"

namespace gpulab {

// As in C, dividing two integers drops the remainder. Inside ceil( ) it does not.
class Expressions {
 public:
  // A hyphen in a parameter's name is written as an underscore.
  explicit Expressions(const Params& params);

  // Adds block, tile and grid, each also with .x, .y and .z, and shared.
  void add_geometry(const Tiling& tiling, Dim3 extent);

  // They throw a UsageError that quotes the text.
  Value value(std::string_view text) const;
  double number(std::string_view text) const;
  Index whole(std::string_view text, Index least) const;
  // "block", "grid", "dim3(x, y)" or a number.
  Dim3 shape(std::string_view text) const;

 private:
  std::map<std::string, Value> values_;
};

}  // namespace gpulab
