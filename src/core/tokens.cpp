#include "core/tokens.hpp"

#include <algorithm>
#include <cctype>

#include "core/text.hpp"

namespace gpulab {
namespace {

bool is_digit(unsigned char c) { return std::isdigit(c) != 0; }
bool is_letter(unsigned char c) { return std::isalpha(c) != 0 || c == '_' || c >= 128; }

std::size_t comment_length(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  return 0;
}

std::size_t token_length(std::string_view text) {
  std::size_t end = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0] && text[end] != '\n')
      end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
  }
  const bool is_number = is_digit(text[0]);
  const auto goes_on = [&](char c) {
    const bool signs_exponent = (c == '-' || c == '+') && text[end - 1] == 'e';
    return is_letter(c) || is_digit(c) || (is_number && (c == '.' || c == '\'' || signs_exponent));
  };
  while ((is_number || is_letter(text[0])) && end < text.size() && goes_on(text[end])) ++end;
  return end;
}

}  // namespace

Tokens tokens_of(std::string_view source) {
  Tokens tokens;
  while (!source.empty()) {
    const std::size_t ignored =
        std::isspace(static_cast<unsigned char>(source[0])) != 0 ? 1 : comment_length(source);
    if (ignored == 0) tokens.push_back(source.substr(0, token_length(source)));
    source.remove_prefix(ignored == 0 ? tokens.back().size() : ignored);
  }
  return tokens;
}

bool is_identifier(std::string_view token) {
  return !token.empty() && is_letter(token[0]) && token_length(token) == token.size();
}

std::vector<std::string> split_arguments(std::string_view text) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char c : text) {
    depth += static_cast<int>(c == '<' || c == '(') - static_cast<int>(c == '>' || c == ')');
    if (depth < 0) break;
    if (depth == 0 && c == ',') {
      parts.emplace_back();
    } else {
      parts.back() += std::isspace(static_cast<unsigned char>(c)) != 0 ? ' ' : c;
    }
  }
  for (std::string& part : parts) part = trim(part);
  return parts;
}

}  // namespace gpulab
