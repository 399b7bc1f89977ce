#include "compiler/loop_bounds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

namespace gpulab {
namespace {

std::string text_of(SourceTokens tokens) {
  std::string text;
  for (const SourceToken& token : tokens) text += token.text;
  return text;
}

// for (int counter = first; counter < bound; counter += step) body
struct CountedLoop {
  std::string counter;
  Index first = 0;
  SourceTokens bound;
  bool reaches_bound = false;
  Index step = 1;
  SourceTokens body;
};

// What follows `part`, and the one token that ended it.
SourceTokens after(SourceTokens part, SourceTokens all) {
  return all.subspan(std::min<std::size_t>(part.data() + part.size() + 1 - all.data(), all.size()));
}

SourceTokens first_statement(SourceTokens tokens) {
  if (tokens.size() < 2) return {};
  if (tokens[0].text == "{") return up_to(tokens.subspan(1), "}");
  if (tokens[0].text != "for") return up_to(tokens, ";");
  const SourceTokens inner = first_statement(after(up_to(tokens.subspan(2), ")"), tokens));
  return inner.empty() ? inner : SourceTokens{tokens.data(), inner.data() + inner.size()};
}

bool may_end_early(const CountedLoop& loop) {
  const std::string body = text_of(loop.body);
  const auto has = [&](const std::string& text) { return body.find(text) != std::string::npos; };
  const std::string& k = loop.counter;
  return has("break") || has("continue") || has("return") || has("goto") || has("#if") ||
         has("++" + k) || has("--" + k) || has(k + "++") || has(k + "--") || has(k + "+=") ||
         has(k + "-=") || has(k + "=");
}

// `tokens` start inside the bracket after `for`.
std::optional<CountedLoop> counted_loop(const SourceOutline& outline, SourceTokens tokens) {
  const SourceTokens head = up_to(tokens, ")");
  const SourceTokens start = up_to(head, ";");
  const SourceTokens test = up_to(after(start, head), ";");
  const SourceTokens step = after(test, head);
  const SourceTokens first = after(up_to(start, "="), start);
  if (test.size() < 3 || step.size() < 3 || first.empty() || test[1].text != "<" ||
      up_to(start, "=").size() < 2 || up_to(start, "=").back().text != test[0].text ||
      up_to(test.subspan(2), "&|?<>").size() != test.size() - 2)
    return std::nullopt;

  CountedLoop loop{.counter = std::string(test[0].text),
                   .first = outline.constant(first),
                   .bound = test.subspan(test[2].text == "=" ? 3 : 2),
                   .reaches_bound = test[2].text == "=",
                   .body = first_statement(after(head, tokens))};
  if (text_of(step.first(3)) == loop.counter + "+=") {
    loop.step = outline.constant(step.subspan(3));
  } else if (text_of(step) != "++" + loop.counter && text_of(step) != loop.counter + "++") {
    return std::nullopt;
  }
  if (loop.step == 0 || (loop.first == 0 && text_of(first) != "0") || may_end_early(loop))
    return std::nullopt;
  return loop;
}

// The position of `name` in its only declaration among `scope`, such as `float x, name[4];`.
std::optional<std::size_t> declaration_of(std::string_view name, SourceTokens scope) {
  std::optional<std::size_t> found;
  bool is_declaring = false;
  for (std::size_t k = 1, depth = 0; k + 1 < scope.size(); ++k) {
    const std::string_view before = scope[k - 1].text;
    depth += before == "(" || before == "[" ? 1 : before == ")" || before == "]" ? -1 : 0;
    const bool follows_type = follows_a_type(scope, k);
    is_declaring = (follows_type && depth == 0) || (is_declaring && before != ";" && before != "{");
    if (scope[k].text != name || !(follows_type || (is_declaring && before == "," && depth == 0)))
      continue;
    // An array that is a parameter is a pointer, and its size means nothing.
    if (found || depth != 0) return std::nullopt;
    found = k;
  }
  return found;
}

// Of a type such as `float[4]`.
SourceTokens first_extent(SourceTokens type) {
  const SourceTokens element = up_to(type, "[(<");
  return element.size() < type.size() && type[element.size()].text == "["
             ? up_to(after(element, type), "]")
             : SourceTokens{};
}

// A reference to an array keeps its size: `float (&name)[4]`, or `Four& name`.
SourceTokens extent_of_reference(const SourceOutline& outline, SourceTokens function,
                                 std::string_view name) {
  SourceTokens extent;
  for (std::size_t k = 2; k + 2 < function.size(); ++k) {
    const std::string_view before = function[k - 1].text;
    if (function[k].text != name || function[k + 1].text == "[" || (before != "&" && before != "*"))
      continue;
    if (before == "*" || !extent.empty()) return {};
    const bool is_spelt_out = text_of(function.subspan(k + 1, 2)) == ")[";
    extent = first_extent(is_spelt_out ? function.subspan(k + 2)
                                       : outline.meaning_of(function[k - 2].text));
  }
  return extent;
}

// The first extent of `array`, or of `owner.array`, as the source writes it. Empty if unknown.
SourceTokens extent_of(const SourceOutline& outline, SourceTokens function, std::string_view owner,
                       std::string_view array) {
  const auto variable = declaration_of(owner.empty() ? array : owner, function);
  if (!variable)
    return owner.empty() ? extent_of_reference(outline, function, array) : SourceTokens{};
  const auto is_shared = [&](const SourceToken& token) {
    return token.line == function[*variable].line && token.text == "__shared__";
  };
  if (std::ranges::any_of(function, is_shared)) return {};
  const SourceTokens scope =
      owner.empty() ? function : outline.members_of(function[*variable - 1].text);
  const auto at = owner.empty() ? variable : declaration_of(array, scope);
  if (!at) return {};
  return first_extent(scope[*at + 1].text == "[" ? scope.subspan(*at + 1)
                                                 : outline.meaning_of(scope[*at - 1].text));
}

using Values = std::map<std::string_view, std::string>;

Index value_with(const SourceOutline& outline, SourceTokens expression, const Values& values) {
  std::vector<SourceToken> tokens(expression.begin(), expression.end());
  for (SourceToken& token : tokens) {
    if (values.contains(token.text)) token.text = values.at(token.text);
  }
  return outline.constant(tokens);
}

// Zero if it is unknown.
Index last_index(const SourceOutline& outline, const CountedLoop& loop, SourceTokens index,
                 Values values) {
  const Index end = value_with(outline, loop.bound, values) + (loop.reaches_bound ? 1 : 0);
  if (end <= loop.first + 1) return 0;
  values[loop.counter] = std::to_string(end - 1 - (end - 1 - loop.first) % loop.step);
  return value_with(outline, index, values);
}

// A name in an extent is fixed, even where it is a template's parameter and its value is unknown.
bool overruns_for_any_value(const SourceOutline& outline, const CountedLoop& loop,
                            SourceTokens index, SourceTokens extent, std::string_view name) {
  return std::ranges::all_of(std::array{96, 1024, 5040, 1 << 20}, [&](int value) {
    const Values values{{name, std::to_string(value)}};
    const Index size = value_with(outline, extent, values);
    return size != 0 && last_index(outline, loop, index, values) >= size;
  });
}

// The last `index` of the loop, as a message shows it, if that is beyond `extent`.
std::string index_beyond(const SourceOutline& outline, const CountedLoop& loop, SourceTokens index,
                         SourceTokens extent) {
  if (extent.empty() || !holds(index, loop.counter)) return "";
  if (const Index size = outline.constant(extent)) {
    const Index last = last_index(outline, loop, index, {});
    return last >= size ? std::to_string(last) : "";
  }
  const auto always_overruns = [&](const SourceToken& name) {
    return overruns_for_any_value(outline, loop, index, extent, name.text);
  };
  const bool is_one_beyond = loop.first == 0 && loop.step == 1 &&
                             text_of(loop.bound) == text_of(extent) &&
                             text_of(index) == loop.counter + (loop.reaches_bound ? "" : "+1");
  return is_one_beyond || std::ranges::any_of(extent, always_overruns) ? text_of(extent) : "";
}

// As in `float& x = ...`, where the & is neither an operator nor an address.
bool declares_reference(SourceTokens from_ampersand) {
  return from_ampersand[2].text == "=" && from_ampersand[3].text != "=" &&
         from_ampersand[1].text != "&";
}

}  // namespace

std::map<int, std::string> loop_overruns_in(const SourceOutline& outline, SourceTokens function) {
  static const std::set<std::string_view> conditions{"if", "?", "while", "switch", "sizeof", "|"};
  std::map<int, std::string> overruns;
  for (std::size_t k = 0; k + 2 < function.size(); ++k) {
    if (function[k].text != "for") continue;
    const auto loop = counted_loop(outline, function.subspan(k + 2));
    if (!loop) continue;
    for (SourceTokens rest = loop->body; rest.size() > 3; rest = rest.subspan(1)) {
      const SourceToken* const at = rest.data();
      // An inner loop that depends on this one may not run at all in the last turn.
      const bool is_dependent =
          at->text == "for" && holds(up_to(rest.subspan(2), ")"), loop->counter);
      if (conditions.contains(at->text) || is_dependent) break;
      if (at->text == "&" && !declares_reference(rest)) break;
      const bool is_member = at[-1].text == ".";
      const std::string_view before = at[is_member ? -3 : -1].text;
      if (at[1].text != "[" || before == "." || before == ">") continue;
      const SourceTokens extent =
          extent_of(outline, function, is_member ? at[-2].text : "", at->text);
      const std::string index = index_beyond(outline, *loop, up_to(rest.subspan(2), "]"), extent);
      if (index.empty()) continue;
      overruns[at->line] = fmt::format(
          "the last iteration of the loop over {} uses {}[{}], which is past the end of {}",
          loop->counter, at->text, index, at->text);
    }
  }
  return overruns;
}

}  // namespace gpulab
