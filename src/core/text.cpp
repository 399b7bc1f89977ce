#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

namespace gpulab {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

std::string quoted_for_shell(const std::string& word) {
  if (on_one_line(escape_controls(word)) == word)
    return "'" + replace_all(word, "'", "'\\''") + "'";
  std::string escaped;
  for (const unsigned char c : word) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '\'' && c != '\\';
    escaped += is_plain ? std::string(1, c) : fmt::format("\\x{:02x}", c);
  }
  return "$'" + escaped + "'";
}

// A shared stem counts as close, since "reduce" is a likelier slip than any one letter.
std::size_t unlikeness(std::string_view name, std::string_view candidate) {
  constexpr std::size_t stem = 4;
  const bool same_stem = name.size() >= stem && candidate.starts_with(name.substr(0, stem));
  const std::size_t distance = edit_distance(name, candidate);
  return same_stem ? std::min<std::size_t>(distance, 2) : distance;
}

}  // namespace

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';  // Whatever the locale.
  }
  return result;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const auto first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (auto at = text.find(separator); at != std::string_view::npos; at = text.find(separator)) {
    parts.emplace_back(text.substr(0, at));
    text.remove_prefix(at + 1);
  }
  parts.emplace_back(text);
  return parts;
}

std::vector<std::string> lines_of(std::string_view text) {
  auto lines = split(replace_all(text, "\r\n", "\n"), '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? fmt::format(" {} ", conjunction) : ", ";
    text += items[i];
  }
  return text;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string escape_controls(std::string_view text) {
  const std::string whole = replace_all(text, "\r\n", "\n");
  std::string safe;
  for (std::string_view rest = whole; !rest.empty();) {
    // fmt would escape these too.
    const std::size_t kept = std::min(rest.find_first_of("\n\t\"\\"), rest.size());
    const std::string quoted = fmt::format("{:?}", rest.substr(0, kept));
    safe.append(quoted, 1, quoted.size() - 2).append(rest.substr(kept, 1));
    rest.remove_prefix(std::min(kept + 1, rest.size()));
  }
  return safe;
}

std::string on_one_line(std::string_view text) { return replace_all(text, "\n", "\\n"); }

std::string shell_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    const bool plain = !word.empty() && std::ranges::all_of(word, [](unsigned char c) {
      return std::isalnum(c) != 0 || std::string_view("-_=+.,:/^@").find(c) != std::string::npos;
    });
    if (!line.empty()) line += ' ';
    line += plain ? word : quoted_for_shell(word);
  }
  return line;
}

std::string suggestion(std::string_view name, const std::vector<std::string>& candidates,
                       std::string_view otherwise) {
  const auto distance = [typed = lowercase(name)](const std::string& candidate) {
    return unlikeness(typed, lowercase(candidate));
  };
  const auto nearest = std::ranges::min_element(candidates, {}, distance);
  if (nearest == candidates.end() ||
      distance(*nearest) > std::max<std::size_t>(2, name.size() / 3)) {
    return std::string(otherwise);
  }
  return fmt::format("did you mean '{}'?", *nearest);
}

}  // namespace gpulab
