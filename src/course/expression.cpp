#include "course/expression.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "core/tokens.hpp"

namespace gpulab {
namespace {

constexpr std::size_t longest_expression = 500;

struct Operand {
  double value;
  bool is_integer;
};

Operand operand_of(const Value& value) {
  const Index* const integer = std::get_if<Index>(&value);
  if (integer != nullptr) return {static_cast<double>(*integer), true};
  return {std::get<double>(value), false};
}

// Each rule reads the operators that bind less tightly than those of the next.
class Evaluator {
 public:
  Evaluator(std::string_view text, const std::map<std::string, Value>& values)
      : tokens_(tokens_of(text)), values_(values) {}

  Operand whole_text() {
    const Operand result = comparison();
    if (next_ < tokens_.size()) throw UsageError("'{}' is out of place", tokens_[next_]);
    return result;
  }

 private:
  Operand comparison() {
    const Operand left = sum();
    const auto truth = [](bool holds) { return Operand{holds ? 1.0 : 0.0, true}; };
    if (take("==")) return truth(left.value == sum().value);
    if (take("!=")) return truth(left.value != sum().value);
    if (take("<=")) return truth(left.value <= sum().value);
    if (take(">=")) return truth(left.value >= sum().value);
    if (take("<")) return truth(left.value < sum().value);
    if (take(">")) return truth(left.value > sum().value);
    return left;
  }

  Operand sum() {
    Operand left = product();
    while (take("+") || take("-")) {
      const double sign = taken() == "+" ? 1 : -1;
      const Operand right = product();
      left = {left.value + sign * right.value, left.is_integer && right.is_integer};
    }
    return left;
  }

  Operand product() {
    Operand left = power();
    while (take("*") || take("/") || take("%")) {
      const std::string_view sign = taken();
      const Operand right = power();
      if (sign != "*" && right.value == 0) throw UsageError("it divides by zero");
      left.is_integer = left.is_integer && right.is_integer && (sign != "/" || !is_in_ceil_);
      left.value = sign == "*"   ? left.value * right.value
                   : sign == "/" ? left.value / right.value
                                 : std::fmod(left.value, right.value);
      if (left.is_integer) left.value = std::trunc(left.value);
    }
    return left;
  }

  Operand power() {
    if (take("-")) {
      const Operand positive = power();
      return {-positive.value, positive.is_integer};
    }
    const Operand base = atom();
    if (!take("^")) return base;
    const Operand exponent = power();
    return {std::pow(base.value, exponent.value),
            base.is_integer && exponent.is_integer && exponent.value >= 0};
  }

  Operand atom() {
    if (take("(")) return closed(comparison());
    if (next_ == tokens_.size()) throw UsageError("it ends too soon");
    std::string word = lowercase(tokens_[next_++]);
    if (!is_identifier(word)) {
      const auto number =
          parse_number(word.ends_with('f') ? word.substr(0, word.size() - 1) : word);
      if (!number) throw UsageError("'{}' is out of place", word);
      return {*number, word.find_first_of(".e") == std::string::npos};
    }
    if (take("(")) return closed(call(word));
    if (take(".") && next_ < tokens_.size()) word += "." + std::string(tokens_[next_++]);
    if (const auto known = values_.find(word); known != values_.end())
      return operand_of(known->second);

    std::vector<std::string> names;
    for (const auto& [name, value] : values_) {
      if (is_identifier(name)) names.push_back(name);
    }
    throw UsageError("there is no '{}'; {}", word,
                     suggestion(word, names, "it can use " + listed(names, "and")));
  }

  Operand call(const std::string& function) {
    if (function == "ceil") {
      const bool was_in_ceil = std::exchange(is_in_ceil_, true);
      const Operand inside = sum();
      is_in_ceil_ = was_in_ceil;
      return {std::ceil(inside.value), true};
    }
    if (function != "min" && function != "max")
      throw UsageError("there is no function '{}'; there are ceil, min and max", function);
    const Operand first = sum();
    if (!take(",")) throw UsageError("{} takes two numbers", function);
    const Operand second = sum();
    return (first.value < second.value) == (function == "min") ? first : second;
  }

  Operand closed(Operand inside) {
    if (!take(")")) throw UsageError("a ')' is missing");
    return inside;
  }

  // Each sign is a token.
  bool take(std::string_view signs) {
    for (std::size_t k = 0; k < signs.size(); ++k) {
      if (next_ + k >= tokens_.size() || tokens_[next_ + k] != signs.substr(k, 1)) return false;
    }
    next_ += signs.size();
    return true;
  }

  std::string_view taken() const { return tokens_[next_ - 1]; }

  Tokens tokens_;
  const std::map<std::string, Value>& values_;
  std::size_t next_ = 0;
  bool is_in_ceil_ = false;
};

}  // namespace

Expressions::Expressions(const Params& params) {
  for (const auto& [name, value] : params) {
    if (!std::holds_alternative<std::string>(value)) values_[replace_all(name, "-", "_")] = value;
  }
}

void Expressions::add_geometry(const Tiling& tiling, Dim3 extent) {
  const auto add = [&](const std::string& name, Dim3 shape, Index alone) {
    values_[name] = alone;
    values_[name + ".x"] = shape.x;
    values_[name + ".y"] = shape.y;
    values_[name + ".z"] = shape.z;
  };
  add("block", tiling.block, tiling.block.count());
  add("tile", tiling.tile, tiling.tile.x);
  add("grid", tiling.grid_over(extent), tiling.grid_over(extent).count());
  values_["shared"] = tiling.shared_bytes;
}

Value Expressions::value(std::string_view text) const {
  if (text.size() > longest_expression)
    throw UsageError("an expression may have at most {} characters", longest_expression);
  try {
    const Operand result = Evaluator(text, values_).whole_text();
    if (!(std::abs(result.value) <= (result.is_integer ? 0x1p53 : 1e300)))
      throw UsageError("it is too large");
    return result.is_integer ? Value(static_cast<Index>(result.value)) : Value(result.value);
  } catch (const UsageError& error) {
    throw UsageError("in '{}', {}", text, error.what());
  }
}

double Expressions::number(std::string_view text) const { return operand_of(value(text)).value; }

Index Expressions::whole(std::string_view text, Index least) const {
  const double result = number(text);
  if (result != std::floor(result) || result < static_cast<double>(least) || result > 0x1p53)
    throw UsageError("'{}' is {}, but must be a whole number from {} up", text, result, least);
  return static_cast<Index>(result);
}

Dim3 Expressions::shape(std::string_view text) const {
  constexpr std::string_view opening = "dim3(";
  std::vector<std::string> sides{std::string(text)};
  if (text == "block" || text == "grid") {
    sides = {sides[0] + ".x", sides[0] + ".y", sides[0] + ".z"};
  } else if (text.starts_with(opening)) {
    sides = split_arguments(text.substr(opening.size()));
  }
  if (sides.size() > 3) throw UsageError("'{}' has more than three sides", text);
  sides.resize(3, "1");
  return {whole(sides[0], 1), whole(sides[1], 1), whole(sides[2], 1)};
}

}  // namespace gpulab
