#include "course/param_values.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"

namespace gpulab {
namespace {

Value typed(const ParamSpec& param, double number) {
  const bool is_integer =
      param.type != ParamType::number && number == std::floor(number) && std::abs(number) <= 0x1p53;
  return is_integer ? Value(static_cast<Index>(number)) : Value(number);
}

bool is_listed(const ParamSpec& param, const Value& value) {
  return std::ranges::find(param.allowed, value) != param.allowed.end();
}

std::string objection(const ParamSpec& param, double number) {
  const Value value = typed(param, number);
  if (!param.allowed.empty()) {
    return is_listed(param, value) ? "" : "is not allowed; choose " + allowed_values(param);
  }
  if (number > param.max && !param.max_counts.empty()) {
    return fmt::format("is more than the {} {}", to_string(typed(param, param.max)),
                       param.max_counts);
  }
  if (number < param.min || number > param.max) {
    return "is out of range; it goes from " + allowed_values(param);
  }
  if (param.type != ParamType::number && std::holds_alternative<double>(value)) {
    return "is not a whole number";
  }
  return "";
}

Point number_point(const ParamSpec& param, double number, std::string_view as_typed) {
  const std::string why = objection(param, number);
  return {typed(param, number),
          why.empty() ? "" : fmt::format("--{} {} {}", param.name, as_typed, why)};
}

void append_range(std::vector<Point>& points, const ParamSpec& param, const std::string& text) {
  auto parts = split(lowercase(text), ':');
  if (parts.size() == 2) parts.emplace_back("+1");
  const bool multiplies = parts.back().starts_with('x');
  if (parts.size() != 3 || (!multiplies && !parts[2].starts_with('+'))) {
    throw UsageError("--{} {} is not a range; write it as 32:1024:x2 or 1:8:+1", param.name, text);
  }

  const double first = require_number("--" + param.name, parts[0]);
  const double last = require_number("--" + param.name, parts[1]);
  const double step = require_number("--" + param.name, parts[2].substr(1));
  if (first > last || (multiplies ? step <= 1 || first <= 0 : step <= 0)) {
    throw UsageError("--{} {} does not increase from its first value to its last", param.name,
                     text);
  }

  for (double i = 0; points.size() <= max_sweep_points; ++i) {
    // Twelve digits hide the rounding in steps such as 0.1; whole numbers have none.
    double number = multiplies ? first * std::pow(step, i) : first + i * step;
    if (number != std::floor(number))
      number = parse_number(fmt::format("{:.12g}", number)).value_or(number);
    if (number > last) return;
    points.push_back(number_point(param, number, to_string(typed(param, number))));
  }
}

Point choice_point(const ParamSpec& param, std::string_view text) {
  const Value value = lowercase(text);
  if (!is_listed(param, value)) {
    throw UsageError("--{} '{}' is not allowed; choose {}", param.name, text,
                     allowed_values(param));
  }
  return {value};
}

// The range limits the count. A shape of one dimension is a plain number.
Point shape_point(const ParamSpec& param, std::string_view text) {
  const Dim3 shape = parse_shape("--" + param.name, text);
  const auto count =
      static_cast<double>(shape.x) * static_cast<double>(shape.y) * static_cast<double>(shape.z);
  Point point = number_point(param, count, text);
  if (shape != Dim3(shape.x)) point.value = to_string(shape);
  return point;
}

std::vector<Point> toggle_points(const ParamSpec& param, std::string_view text) {
  const std::string word = lowercase(text);
  if (word == "on" || word == "yes" || word == "true" || word == "1") return {Point{"on"}};
  if (word == "off" || word == "no" || word == "false" || word == "0") return {};
  throw UsageError("--{} can be on or off, but not '{}'", param.name, text);
}

}  // namespace

std::vector<Point> parse_sweep(const ParamSpec& param, std::string_view text) {
  if (param.type == ParamType::toggle) return toggle_points(param, text);
  if (param.is_optional()) return {Point{std::string(text)}};

  std::vector<Point> points;
  for (const std::string& padded : split(text, ',')) {
    const std::string item(trim(padded));
    if (param.type == ParamType::choice) {
      points.push_back(choice_point(param, item));
    } else if (item.find(':') != std::string::npos) {
      append_range(points, param, item);
    } else if (param.type == ParamType::shape) {
      points.push_back(shape_point(param, item));
    } else {
      points.push_back(number_point(param, require_number("--" + param.name, item), item));
    }
  }
  if (points.size() > max_sweep_points) {
    throw UsageError("--{} {} has more than the {} points that a sweep may have", param.name, text,
                     max_sweep_points);
  }
  if (std::ranges::none_of(points, [](const Point& point) { return point.objection.empty(); })) {
    throw UsageError("{}", points.front().objection);
  }
  return points;
}

std::string allowed_values(const ParamSpec& param) {
  if (param.allowed.empty()) {
    return to_string(typed(param, param.min)) + " to " + to_string(typed(param, param.max));
  }
  std::vector<std::string> names(param.allowed.size());
  std::ranges::transform(param.allowed, names.begin(), [](const Value& v) { return to_string(v); });
  return listed(names, "or");
}

}  // namespace gpulab
