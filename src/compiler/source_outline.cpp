#include "compiler/source_outline.hpp"

#include <algorithm>
#include <charconv>
#include <set>

namespace gpulab {
namespace {

bool is_name_letter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

// Of a comment or a quoted text at the start of `rest`; else zero.
std::size_t unread_length(std::string_view rest) {
  if (rest.starts_with("//")) return rest.find('\n');
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size()) + 2;
  if (rest[0] != '"' && rest[0] != '\'') return 0;
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n')
    end += rest[end] == '\\' ? 2 : 1;
  return end + 1;
}

std::vector<SourceToken> tokens_in(std::string_view rest) {
  std::vector<SourceToken> tokens;
  for (int line = 1; !rest.empty();) {
    const std::size_t unread = unread_length(rest);
    const auto word =
        static_cast<std::size_t>(std::ranges::find_if_not(rest, is_name_letter) - rest.begin());
    const std::string_view piece = rest.substr(0, std::max({unread, word, std::size_t{1}}));
    if (unread == 0 && std::isspace(static_cast<unsigned char>(rest[0])) == 0)
      tokens.push_back({piece, line});
    line += static_cast<int>(std::ranges::count(piece, '\n'));
    rest.remove_prefix(piece.size());
  }
  return tokens;
}

// An expression with no assignment, call or step does nothing, so it must declare something. The
// test of a loop, and the first half of a template's arguments, have a < that is not closed.
bool is_bare_declarator(SourceTokens part) {
  return !part.empty() && up_to(part, "=+-").size() == part.size() && part.back().text != ")" &&
         (!holds(part, "<") || holds(part, ">"));
}

// The position of the last of `operators` that is in no bracket, or else the size.
std::size_t last_of(SourceTokens tokens, std::string_view operators) {
  std::size_t last = tokens.size();
  for (std::size_t at = up_to(tokens, operators).size(); at < tokens.size();
       at += 1 + up_to(tokens.subspan(at + 1), operators).size())
    last = at;
  return last;
}

Index apply(char operation, Index a, Index b) {
  switch (operation) {
    case '+': return a + b;
    case '-': return std::max<Index>(0, a - b);
    case '*': return a * b;
    case '/': return a / b;
    case '%': return a % b;
    default: return 0;
  }
}

}  // namespace

SourceTokens up_to(SourceTokens tokens, std::string_view ends) {
  int depth = 0;
  const auto end = std::ranges::find_if(tokens, [&](const SourceToken& token) {
    const char c = token.text[0];
    if (depth == 0 && ends.find(c) != std::string_view::npos) return true;
    depth += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
    return depth < 0;
  });
  return {tokens.begin(), end};
}

bool holds(SourceTokens tokens, std::string_view text) {
  return std::ranges::find(tokens, text, &SourceToken::text) != tokens.end();
}

bool follows_a_type(SourceTokens tokens, std::size_t k) {
  static const std::set<std::string_view> no_types{"return", "else", "case", "do", "unroll"};
  return is_name_letter(tokens[k].text[0]) && is_name_letter(tokens[k - 1].text[0]) &&
         !no_types.contains(tokens[k - 1].text);
}

SourceOutline::SourceOutline(SourceText source)
    : source_(std::move(source)), tokens_(tokens_in(source_.body())) {
  const SourceTokens all = tokens_;
  for (std::size_t head = 0, k = 1; k < all.size(); ++k) {
    const std::string_view before = all[k - 1].text;
    if (all[k].text == "{" && (before == ")" || before == "const" || before == "noexcept")) {
      k = std::min(k + 1 + up_to(all.subspan(k + 1), "}").size(), all.size() - 1);
      functions_.push_back(all.subspan(head, k + 1 - head));
    }
    if (all[k].text == ";" || all[k].text == "{" || all[k].text == "}") head = k + 1;
  }
  std::string_view macro;
  for (std::size_t k = 1; k < all.size(); ++k) {
    if (all[k].line != all[k - 1].line && all[k - 1].text != "\\") macro = {};
    if (all[k - 1].text == "define") macro = all[k].text;
    if (all[k].text == "return" && !macro.empty()) returning_macros_.insert(macro);
  }
}

SourceTokens SourceOutline::function_at(int line) const {
  const auto found = std::ranges::lower_bound(
      functions_, line, {}, [](SourceTokens function) { return function.back().line; });
  return found != functions_.end() && found->front().line <= line ? *found : SourceTokens{};
}

// From `#define name ...` or `const int name = ...`, if it is defined only once.
Index SourceOutline::value_of(std::string_view name, int depth) const {
  Index value = 0;
  if (std::from_chars(name.begin(), name.end(), value).ec == std::errc{}) return value;
  const SourceTokens all = tokens_;
  for (std::size_t k = 2; k + 2 < all.size(); ++k) {
    if (all[k].text != name) continue;
    SourceTokens definition = all.subspan(k + 1);
    if (all[k - 1].text == "define") {
      definition = {definition.begin(),
                    std::ranges::upper_bound(definition, all[k].line, {}, &SourceToken::line)};
    } else if (definition[0].text == "=" && definition[1].text != "=") {
      definition = up_to(definition.subspan(1), ";,");
    } else {
      continue;
    }
    const Index defined = evaluate(definition, depth + 1);
    if (defined == 0 || (value != 0 && value != defined)) return 0;
    value = defined;
  }
  return value;
}

// It knows the arithmetic of small positive numbers.
Index SourceOutline::evaluate(SourceTokens expression, int depth) const {
  constexpr Index most = Index{1} << 30;
  if (expression.empty() || depth > 4 || expression.size() > 32) return 0;
  for (const std::string_view operators : {"+-", "*/%"}) {
    const std::size_t at = last_of(expression, operators);
    if (at == expression.size()) continue;
    const Index a = evaluate(expression.first(at), depth);
    const Index b = evaluate(expression.subspan(at + 1), depth);
    return a == 0 || b == 0 || a > most || b > most ? 0 : apply(expression[at].text[0], a, b);
  }
  if (expression.size() > 2 && expression.front().text == "(")
    return evaluate(expression.subspan(1, expression.size() - 2), depth);
  return expression.size() == 1 ? value_of(expression.front().text, depth) : 0;
}

// Not a variable, a parameter, or a macro that the command line may set.
bool SourceOutline::is_constant(std::string_view name, int depth) const {
  if (!is_name_letter(name[0]) || std::isdigit(static_cast<unsigned char>(name[0])) != 0)
    return true;
  const SourceTokens all = tokens_;
  int definitions = 0;
  for (std::size_t k = 1, statement = 0; k + 2 < all.size(); ++k) {
    if (all[k - 1].text == ";" || all[k - 1].text == "{") statement = k;
    const bool is_set = all[k + 1].text == "=" && all[k + 2].text != "=";
    if (all[k].text != name || !(is_set || follows_a_type(all, k))) continue;
    const SourceTokens before = all.subspan(statement, k - statement);
    const bool is_fixed = is_set && !holds(before, "(") && !holds(before, "template") &&
                          (holds(before, "constexpr") || holds(before, "const"));
    if (depth > 4 || (!is_fixed && all[k - 1].text != "define")) return false;
    const SourceTokens rest = all.subspan(k + 1);
    const SourceTokens value =
        is_fixed ? up_to(rest, ";,")
                 : SourceTokens{rest.begin(), std::ranges::upper_bound(rest, all[k].line, {},
                                                                       &SourceToken::line)};
    for (const SourceToken& token : value) {
      if (!is_constant(token.text, depth + 1)) return false;
    }
    ++definitions;
  }
  return definitions == 1;
}

Index SourceOutline::constant(SourceTokens expression) const {
  const auto is_fixed = [&](const SourceToken& token) { return is_constant(token.text, 0); };
  return std::ranges::all_of(expression, is_fixed) ? evaluate(expression, 0) : 0;
}

SourceTokens SourceOutline::members_of(std::string_view type) const {
  const SourceTokens all = tokens_;
  SourceTokens members;
  for (std::size_t k = 0; k + 2 < all.size(); ++k) {
    if (all[k].text != type || all[k + 1].text != "{") continue;
    if (!members.empty()) return {};
    members = all.subspan(k + 1, up_to(all.subspan(k + 2), "}").size() + 1);
  }
  return members;
}

SourceTokens SourceOutline::meaning_of(std::string_view alias) const {
  const SourceTokens all = tokens_;
  SourceTokens type;
  for (std::size_t k = 1; k + 2 < all.size(); ++k) {
    if (all[k].text != alias || all[k - 1].text != "using") continue;
    if (!type.empty()) return {};
    type = up_to(all.subspan(k + 2), ";");
  }
  return type;
}

std::vector<Index> SourceOutline::dimensions_of(std::string_view array, SourceTokens scope) const {
  if (scope.empty()) scope = tokens_;
  bool is_declaration = false;
  for (std::size_t k = 0; k < scope.size(); ++k) {
    const std::string_view text = scope[k].text;
    is_declaration = text == "__shared__" || text == "__device__" || text == "__constant__" ||
                     (is_declaration && text != ";" && text != "{");
    if (!is_declaration || text != array) continue;
    std::vector<Index> dimensions;
    for (SourceTokens rest = scope.subspan(k + 1); rest.size() > 2 && rest.front().text == "[";) {
      const SourceTokens size = up_to(rest.subspan(1), "]");
      dimensions.push_back(evaluate(size, 0));
      rest = rest.subspan(std::min(size.size() + 2, rest.size()));
    }
    return dimensions;
  }
  return {};
}

bool declares_array_or_no_value(SourceTokens function) {
  static const std::set<std::string_view> other_words{"return",     "break",   "continue", "goto",
                                                      "using",      "typedef", "static",   "extern",
                                                      "__shared__", "delete"};
  const auto is_other = [](const SourceToken& token) { return other_words.contains(token.text); };
  for (std::size_t k = up_to(function, "{").size() + 1; k < function.size(); ++k) {
    const bool opens_loop = function[k - 1].text == "(" && function[k - 2].text == "for";
    if (!opens_loop && std::string_view(";{}").find(function[k - 1].text) == std::string_view::npos)
      continue;
    SourceTokens statement = up_to(function.subspan(k), ";{");
    if (statement.size() < 2 || std::ranges::any_of(statement, is_other)) continue;
    const SourceTokens head = up_to(statement, "[");
    if (head.size() >= 2 && head.size() < statement.size() && is_bare_declarator(head) &&
        up_to(head, "(.").size() == head.size())
      return true;
    if (k + statement.size() < function.size() && function[k + statement.size()].text != ";")
      continue;
    for (; !statement.empty(); statement = statement.subspan(
                                   std::min(up_to(statement, ",").size() + 1, statement.size()))) {
      if (is_bare_declarator(up_to(statement, ","))) return true;
    }
  }
  return false;
}

}  // namespace gpulab
