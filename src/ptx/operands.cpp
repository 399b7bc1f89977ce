#include "ptx/operands.hpp"

#include <bit>
#include <charconv>

#include "core/text.hpp"

namespace gpulab::ptx {
namespace {

using Kind = Operand::Kind;

// Real operands nest twice at most; the limit keeps damaged text from exhausting the stack.
constexpr int max_nesting = 16;

template <class Number, class Format>
Number read_digits(Tokens& tokens, std::string_view digits, Format format) {
  Number value{};
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, format);
  if (error != std::errc{} || end != digits.end()) tokens.fail("a number");
  tokens.take();
  return value;
}

Operand parse_magnitude(Tokens& tokens) {
  std::string word = lowercase(tokens.peek());
  const auto bits = [&](Kind kind, std::size_t prefix, int base) -> Operand {
    const auto value = read_digits<std::uint64_t>(tokens, word.substr(prefix), base);
    return {.kind = kind, .value = static_cast<std::int64_t>(value)};
  };

  if (word.starts_with("0f")) return bits(Kind::f32, 2, 16);
  if (word.starts_with("0d")) return bits(Kind::f64, 2, 16);
  if (word.ends_with('u')) word.pop_back();
  if (word.starts_with("0x")) return bits(Kind::integer, 2, 16);
  if (word.starts_with("0b")) return bits(Kind::integer, 2, 2);
  if (word.find_first_of(".e") == std::string::npos) {
    return bits(Kind::integer, 0, word.starts_with('0') ? 8 : 10);
  }
  const auto real = read_digits<double>(tokens, word, std::chars_format::general);
  return {.kind = Kind::f64, .value = std::bit_cast<std::int64_t>(real)};
}

Operand parse_number(Tokens& tokens) {
  const bool negative = tokens.accept("-");
  Operand number = parse_magnitude(tokens);
  if (!negative) return number;

  const auto bits = static_cast<std::uint64_t>(number.value);
  const std::uint64_t sign = std::uint64_t{1} << (number.kind == Kind::f32 ? 31 : 63);
  number.value = static_cast<std::int64_t>(number.kind == Kind::integer ? -bits : bits ^ sign);
  return number;
}

std::int64_t parse_offset(Tokens& tokens) {
  return tokens.accept("+") || tokens.peek() == "-" ? parse_number(tokens).value : 0;
}

Operand parse_name(Tokens& tokens) {
  Operand operand{.negated = tokens.accept("!")};
  operand.name = tokens.take_word();
  if (operand.name == "generic" && tokens.accept("(")) {
    operand.kind = Kind::generic;
    operand.name = tokens.take_word();
    tokens.expect(")");
  }
  operand.value = parse_offset(tokens);
  if (!tokens.accept("|")) return operand;
  return {.kind = Kind::pair, .parts = {operand, {.name = std::string(tokens.take_word())}}};
}

std::vector<Operand> parse_parts(Tokens& tokens, std::string_view closer, int depth);

Operand parse_nested(Tokens& tokens, int depth) {
  if (depth > max_nesting) tokens.fail("fewer nested brackets");
  if (tokens.accept("{")) return {.kind = Kind::vector, .parts = parse_parts(tokens, "}", depth)};
  if (tokens.accept("(")) return {.kind = Kind::list, .parts = parse_parts(tokens, ")", depth)};
  if (tokens.accept("[")) {
    auto parts = parse_parts(tokens, "]", depth);
    if (parts.empty()) tokens.fail("an address");
    return {.kind = Kind::address,
            .name = parts[0].name,
            .value = parts[0].value,
            .parts = {parts.begin() + 1, parts.end()}};
  }
  return tokens.at_number() || tokens.peek() == "-" ? parse_number(tokens) : parse_name(tokens);
}

std::vector<Operand> parse_parts(Tokens& tokens, std::string_view closer, int depth) {
  std::vector<Operand> parts;
  while (!tokens.accept(closer)) {
    if (!parts.empty()) tokens.expect(",");
    parts.push_back(parse_nested(tokens, depth + 1));
  }
  return parts;
}

}  // namespace

Operand parse_operand(Tokens& tokens) { return parse_nested(tokens, 0); }

std::vector<Operand> parse_operands(Tokens& tokens, std::string_view closer) {
  return parse_parts(tokens, closer, 0);
}

std::string to_string(const Operand& operand) {
  const std::string offset = operand.value == 0 ? "" : fmt::format("{:+}", operand.value);
  const auto bits = static_cast<std::uint64_t>(operand.value);
  switch (operand.kind) {
    case Kind::name: return (operand.negated ? "!" : "") + operand.name + offset;
    case Kind::integer: return std::to_string(operand.value);
    case Kind::f32: return fmt::format("0f{:08X}", bits);
    case Kind::f64: return fmt::format("0d{:016X}", bits);
    case Kind::address:
      return fmt::format("[{}{}{}{}]", operand.name, offset, operand.parts.empty() ? "" : ", ",
                         to_string(operand.parts));
    case Kind::vector: return "{" + to_string(operand.parts) + "}";
    case Kind::list: return "(" + to_string(operand.parts) + ")";
    case Kind::pair: return to_string(operand.parts[0]) + "|" + to_string(operand.parts[1]);
    case Kind::generic: return fmt::format("generic({}){}", operand.name, offset);
  }
  return {};
}

std::string to_string(const std::vector<Operand>& operands) {
  std::string text;
  for (const Operand& operand : operands) text += (text.empty() ? "" : ", ") + to_string(operand);
  return text;
}

}  // namespace gpulab::ptx
