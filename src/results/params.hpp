// The values of a lab's parameters.
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/geometry.hpp"

namespace gpulab {

using Value = std::variant<Index, double, std::string>;

struct Param {
  std::string name;
  Value value;

  auto operator<=>(const Param&) const = default;
};

// In the catalogue's order.
using Params = std::vector<Param>;

// Null if absent.
const Value* find(const Params& params, std::string_view name);

// Throws a std::logic_error if it is absent.
const Value& value_of(const Params& params, std::string_view name);

Params without(Params params, const std::vector<std::string>& names);

std::string to_string(const Value& value);

// "n=2^28 op=sum".
std::string to_string(const Params& params);

}  // namespace gpulab
