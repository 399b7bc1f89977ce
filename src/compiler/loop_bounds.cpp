#include "compiler/loop_bounds.hpp"

#include <fmt/core.h>

#include <algorithm>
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

// The first extent of `array`, or of `owner.array`, as the source writes it. Empty if unknown.
SourceTokens extent_of(const SourceOutline& outline, SourceTokens function, std::string_view owner,
                       std::string_view array) {
  const auto variable = declaration_of(owner.empty() ? array : owner, function);
  if (!variable) return {};
  const auto is_shared = [&](const SourceToken& token) {
    return token.line == function[*variable].line && token.text == "__shared__";
  };
  if (std::ranges::any_of(function, is_shared)) return {};
  const SourceTokens scope =
      owner.empty() ? function : outline.members_of(function[*variable - 1].text);
  const auto at = owner.empty() ? variable : declaration_of(array, scope);
  return at && scope[*at + 1].text == "[" ? up_to(scope.subspan(*at + 2), "]") : SourceTokens{};
}

// The last `index` of the loop, as a message shows it, if that is beyond `extent`.
std::string index_beyond(const SourceOutline& outline, const CountedLoop& loop, SourceTokens index,
                         SourceTokens extent) {
  const bool has_shift = index.size() > 2 && index[1].text == "+";
  const Index shift = has_shift ? outline.constant(index.subspan(2)) : 0;
  if (index.empty() || index[0].text != loop.counter || (index.size() > 1 && shift == 0)) return "";
  const Index size = outline.constant(extent);
  const Index end = outline.constant(loop.bound) + (loop.reaches_bound ? 1 : 0);
  if (size != 0 && end > loop.first + 1) {
    const Index last = loop.first + (end - 1 - loop.first) / loop.step * loop.step + shift;
    return last >= size ? std::to_string(last) : "";
  }
  const bool is_one_beyond = loop.first == 0 && loop.step == 1 && !extent.empty() &&
                             text_of(loop.bound) == text_of(extent) &&
                             shift == (loop.reaches_bound ? 0 : 1);
  return is_one_beyond ? text_of(extent) : "";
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
      if (conditions.contains(at->text) || at->text == "&" || is_dependent) break;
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
