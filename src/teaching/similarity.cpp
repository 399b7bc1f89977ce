#include "teaching/similarity.hpp"

#include <numeric>
#include <set>

#include "core/groups.hpp"
#include "core/random.hpp"
#include "core/tokens.hpp"
#include "os/interrupt.hpp"

namespace gpulab::teaching {
namespace {

constexpr std::size_t phrase_length = 6;  // In tokens.
// In phrases: so few leave no choice, and so many leave too much choice for chance.
constexpr std::size_t too_short_to_tell = 40;
constexpr std::size_t too_long_for_chance = 110;
constexpr std::size_t longest_source = 50'000;  // In tokens. The rest is not compared.

using Phrases = std::vector<std::uint64_t>;  // Their hashes, sorted.

bool is_only_layout(std::string_view token) {
  static const std::set<std::string_view> tokens{
      "{", "}", "const", "constexpr", "static", "inline", "__forceinline__", "__restrict__"};
  return tokens.contains(token);
}

bool is_integer_type(std::string_view token) {
  static const std::set<std::string_view> types{"int",     "unsigned", "long",    "size_t",  "auto",
                                                "int32_t", "uint32_t", "int64_t", "uint64_t"};
  return types.contains(token);
}

// Any other name is the author's own choice.
bool is_cudas_own(std::string_view token) {
  static const std::set<std::string_view> names{
      "if",       "else",    "for",    "while",  "do",      "return",    "break",
      "continue", "void",    "float",  "double", "char",    "bool",      "float4",
      "min",      "max",     "fminf",  "fmaxf",  "fmaf",    "threadIdx", "blockIdx",
      "blockDim", "gridDim", "extern", "sizeof", "template"};
  return names.contains(token) || token.starts_with("__") || token.starts_with("atomic") ||
         token.starts_with("cuda");
}

// Without what a copy would change first: layout, lines for the preprocessor, and integer types.
Tokens essentials_of(std::string_view source) {
  Tokens kept;
  const char* end_of_directive = source.data();
  for (const std::string_view token : tokens_of(source)) {
    if (token == "#")
      end_of_directive = std::find(token.data(), source.data() + source.size(), '\n');
    if (token.data() < end_of_directive || is_only_layout(token)) continue;
    if (!is_integer_type(token)) {
      kept.push_back(token);
    } else if (kept.empty() || kept.back() != "int") {
      kept.emplace_back("int");
    }
  }
  kept.resize(std::min(kept.size(), longest_source));
  return kept;
}

// An author's name counts only as the place in the phrase where it first stands.
Phrases phrases_of(std::string_view source) {
  const Tokens tokens = essentials_of(source);
  std::set<std::uint64_t> phrases;
  for (std::size_t first = 0; first + phrase_length <= tokens.size(); ++first) {
    const auto phrase = std::span(tokens).subspan(first, phrase_length);
    std::uint64_t hash = 0;
    for (std::size_t k = first; k < first + phrase_length; ++k) {
      const bool is_own = is_identifier(tokens[k]) && tokens[k] != "int" &&
                          !is_cudas_own(tokens[k]) && (k == 0 || tokens[k - 1] != ".");
      hash = random_bits(hash, is_own ? std::ranges::find(phrase, tokens[k]) - phrase.begin()
                                      : std::hash<std::string_view>{}(tokens[k]));
    }
    phrases.insert(hash);
  }
  return {phrases.begin(), phrases.end()};
}

Phrases beyond(const Phrases& phrases, const Phrases& given) {
  Phrases rest;
  std::ranges::set_difference(phrases, given, std::back_inserter(rest));
  return rest;
}

// Most of the shorter is in the longer. Code that was added hides a copy only if the copy is short.
bool are_alike(const Phrases& one, const Phrases& other) {
  const std::size_t fewer = std::min(one.size(), other.size());
  const std::size_t more = std::max(one.size(), other.size());
  const std::size_t shared = one.size() - beyond(one, other).size();
  return fewer > 0 && 5 * shared >= 4 * fewer &&
         (2 * shared >= more || shared >= too_long_for_chance);
}

}  // namespace

Similarities find_similarities(const std::vector<std::string>& sources,
                               const ExerciseSpec& exercise) {
  std::string starters;
  std::string solutions;
  for (const ExercisePart& part : exercise.parts) {
    starters += part.starter + "\n";
    solutions += part.solution + "\n";
  }
  const Phrases given = phrases_of(starters);
  std::vector<Phrases> own;
  for (const std::string& source : sources) own.push_back(beyond(phrases_of(source), given));
  own.push_back(beyond(phrases_of(solutions), given));

  std::vector<std::size_t> places(own.size());
  std::iota(places.begin(), places.end(), 0);
  const auto twins = grouped_by(places, [&](std::size_t k) { return own[k]; });
  Similarities found{.like = std::vector<std::vector<std::size_t>>(own.size())};
  for (const auto& group : twins) {
    throw_if_interrupted();
    const Phrases& phrases = own[group.front()];
    std::vector<std::size_t> alike;
    std::size_t shortest = phrases.size();
    for (const auto& others : twins) {
      if (!are_alike(phrases, own[others.front()])) continue;
      alike.insert(alike.end(), others.begin(), others.end());
      shortest = std::min(shortest, own[others.front()].size());
    }
    std::ranges::sort(alike);
    const bool is_common = alike.size() > 5 && 4 * alike.size() > sources.size();
    const bool is_natural =
        phrases.size() < too_short_to_tell || (shortest < too_long_for_chance && is_common);
    for (const std::size_t k : alike.size() > 1 ? group : std::vector<std::size_t>{}) {
      if (is_natural) {
        found.natural += k < sources.size() ? 1 : 0;
        continue;
      }
      std::ranges::copy_if(alike, std::back_inserter(found.like[k]), [&](std::size_t other) {
        return other != k && own[other].size() >= too_short_to_tell;
      });
    }
  }
  found.like.pop_back();
  return found;
}

}  // namespace gpulab::teaching
