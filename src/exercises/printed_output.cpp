#include "exercises/printed_output.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <iterator>
#include <sstream>

#include "core/text.hpp"

namespace gpulab::exercises {
namespace {

using Line = std::vector<std::string>;

std::vector<Line> words_by_line(const std::vector<std::string>& lines, bool is_sorted) {
  std::vector<Line> all;
  for (const std::string& line : lines) {
    std::istringstream words(line);
    if (!trim(line).empty())
      all.emplace_back(std::istream_iterator<std::string>(words),
                       std::istream_iterator<std::string>());
  }
  if (is_sorted) std::ranges::sort(all);
  return all;
}

// Numbers match by value, so that 2.50 is 2.5. Whatever follows them, such as a comma, must match.
bool is_same_word(const std::string& printed, const std::string& wanted, double tolerance) {
  if (printed == wanted) return true;
  char* after_printed = nullptr;
  char* after_wanted = nullptr;
  const double value = std::strtod(printed.c_str(), &after_printed);
  const double right = std::strtod(wanted.c_str(), &after_wanted);
  if (after_printed == printed.c_str() || after_wanted == wanted.c_str()) return false;
  const bool is_whole =
      wanted.find_first_of(".eE") >= wanted.size() - std::string(after_wanted).size();
  return std::string_view(after_printed) == after_wanted &&
         std::abs(value - right) <= (is_whole ? 0 : tolerance * std::abs(right));
}

std::string quoted_line(const Line& line) {
  constexpr std::size_t most_shown = 200;
  return "'" + fmt::format("{}", fmt::join(line, " ")).substr(0, most_shown) + "'";
}

}  // namespace

std::optional<std::string> difference_of(std::string_view printed,
                                         const std::vector<std::string>& wanted,
                                         const ProgramTask& task) {
  const auto own = words_by_line(lines_of(printed), task.any_order);
  const auto right = words_by_line(wanted, task.any_order);
  const auto [given, missing] =
      std::ranges::mismatch(own, right, [&](const Line& a, const Line& b) {
        return std::ranges::equal(a, b, [&](const std::string& word, const std::string& other) {
          return is_same_word(word, other, task.tolerance);
        });
      });
  if (given == own.end() && missing == right.end()) return std::nullopt;
  if (given == own.end()) return "it does not print the line " + quoted_line(*missing);
  if (missing == right.end()) return "it prints a line too many: " + quoted_line(*given);
  return fmt::format("it prints {} where it should print {}", quoted_line(*given),
                     quoted_line(*missing));
}

}  // namespace gpulab::exercises
