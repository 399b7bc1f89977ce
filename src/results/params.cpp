#include "results/params.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/numbers.hpp"

namespace gpulab {

const Value* find(const Params& params, std::string_view name) {
  const auto found = std::ranges::find(params, name, &Param::name);
  return found == params.end() ? nullptr : &found->value;
}

const Value& value_of(const Params& params, std::string_view name) {
  if (const Value* found = find(params, name)) return *found;
  throw std::logic_error(fmt::format("there is no parameter '{}' here", name));
}

Params without(Params params, const std::vector<std::string>& names) {
  std::erase_if(params, [&](const Param& param) { return std::ranges::count(names, param.name); });
  return params;
}

std::string to_string(const Value& value) {
  if (const auto* integer = std::get_if<Index>(&value)) return format_size(*integer);
  return std::visit([](const auto& other) { return fmt::format("{}", other); }, value);
}

std::string to_string(const Params& params) {
  std::string text;
  for (const auto& [name, value] : params) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, to_string(value));
  }
  return text;
}

}  // namespace gpulab
