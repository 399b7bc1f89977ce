#include "ptx/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace gpulab::ptx {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_word_part(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '$' || c == '%' ||
         c == '.';
}

std::size_t word_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const char next = text[length];
    const bool exponent_sign =
        (next == '-' || next == '+') && is_digit(text[0]) && (text[length - 1] | 0x20) == 'e' &&
        text.substr(0, length - 1).find_first_not_of("0123456789.") == std::string_view::npos;
    if (is_word_part(next) || exponent_sign) {
      length += 1;
    } else if (text.substr(length).starts_with("::")) {
      length += 2;
    } else {
      break;
    }
  }
  return length;
}

std::size_t string_length(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && text[length] != '"') length += text[length] == '\\' ? 2 : 1;
  return std::min(length + 1, text.size());
}

}  // namespace

Tokens::Tokens(std::string_view text) : text_(text), rest_(text) { advance(); }

bool Tokens::at_number() const { return !at_end() && is_digit(token_[0]); }

std::string_view Tokens::take() {
  if (at_end()) fail("more");
  const auto taken = token_;
  advance();
  return taken;
}

std::string_view Tokens::take_word() {
  if (at_end() || at_number() || !is_word_part(token_[0])) fail("a name");
  return take();
}

template <class Number>
Number Tokens::take_count() {
  Number count = 0;
  const auto [end, error] = std::from_chars(token_.begin(), token_.end(), count);
  if (error != std::errc{} || end != token_.end()) fail("a whole number");
  advance();
  return count;
}

template int Tokens::take_count();
template std::int64_t Tokens::take_count();

bool Tokens::accept(std::string_view expected) {
  if (token_ != expected) return false;
  advance();
  return true;
}

void Tokens::expect(std::string_view expected) {
  if (!accept(expected)) fail(fmt::format("'{}'", expected));
}

void Tokens::skip_past(std::string_view last) {
  while (take() != last) continue;
}

void Tokens::fail(std::string_view expected) const {
  const auto line = 1 + std::count(text_.data(), token_.data(), '\n');
  throw SyntaxError("cannot read line {} of the PTX: expected {}, but found '{}'", line, expected,
                    at_end() ? "its end" : token_.substr(0, 40));
}

void Tokens::skip_blanks_and_comments() {
  const auto skip_through = [&](std::string_view end) {
    const auto at = rest_.find(end, 2);
    rest_.remove_prefix(at == std::string_view::npos ? rest_.size() : at + end.size());
  };
  while (!rest_.empty()) {
    if (std::isspace(static_cast<unsigned char>(rest_[0])) != 0) {
      rest_.remove_prefix(1);
    } else if (rest_.starts_with("//")) {
      skip_through("\n");
    } else if (rest_.starts_with("/*")) {
      skip_through("*/");
    } else {
      return;
    }
  }
}

void Tokens::advance() {
  skip_blanks_and_comments();
  const std::size_t length = rest_.empty()            ? 0
                             : rest_[0] == '"'        ? string_length(rest_)
                             : is_word_part(rest_[0]) ? word_length(rest_)
                                                      : 1;
  token_ = rest_.substr(0, length);
  rest_.remove_prefix(length);
}

}  // namespace gpulab::ptx
