#include "user_data/number_list.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace gpulab {
namespace {

using Words = std::vector<std::string_view>;

constexpr std::string_view digits = "0123456789";
// All of these part two numbers for certain. A comma might be inside one.
constexpr std::string_view gaps = " \t;|\"'[](){}";
constexpr std::string_view gaps_and_comma = ", \t;|\"'[](){}";

Words words_of(std::string_view text, std::string_view separators) {
  Words words;
  for (std::size_t end = 0;;) {
    const std::size_t start = text.find_first_not_of(separators, end);
    if (start == std::string_view::npos) return words;
    end = text.find_first_of(separators, start);
    words.push_back(text.substr(start, end - start));
  }
}

// Infinite if it is out of range.
std::optional<double> number_in(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double value = std::numeric_limits<double>::infinity();
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  return end == word.end() && error != std::errc::invalid_argument ? std::optional(value)
                                                                   : std::nullopt;
}

// A line that starts like a number is data with a slip in it, and must not vanish as a heading.
bool is_heading(std::string_view line) {
  const Words words = words_of(line, gaps_and_comma);
  return !number_in(words.front()) && words.front().substr(0, 2).find_first_of(digits) != 0 &&
         !(words.front().size() > 1 && words.front().find_first_of("+-.$") == 0);
}

// Whether the commas of `pieces` could be those of 1,5 or 1.234,5 or 1,234,567.8.
bool could_be_one_number(const Words& pieces) {
  const auto whole_digits = [](std::string_view piece) {
    return std::min(piece.find_first_not_of(digits), piece.size());
  };
  const std::size_t dot = pieces[0].rfind('.');
  const bool has_dot = dot != std::string_view::npos;
  const bool is_decimal = pieces.size() == 2 && whole_digits(pieces[1]) > 0 &&
                          pieces[1].find('.') == std::string_view::npos &&
                          (!has_dot || pieces[0].size() - dot == 4);
  const bool is_grouped = !has_dot && std::all_of(pieces.begin() + 1, pieces.end(),
                                                  [&](auto p) { return whole_digits(p) == 3; });
  return is_decimal || is_grouped;
}

// Whether `field` could be 1 300 or 12 345 678.9, with spaces between thousands.
bool could_be_spaced_number(std::string_view field) {
  if (field.find_first_of("+-") == 0) field.remove_prefix(1);
  const std::string_view whole = field.substr(0, field.find('.'));
  if (whole.size() <= 4 || whole.size() % 4 == 0 || whole.front() == '0') return false;
  for (std::size_t at = 0; at < whole.size(); ++at) {
    const bool ends_group = (whole.size() - at) % 4 == 0;
    if (ends_group ? whole[at] != ' ' : digits.find(whole[at]) == std::string_view::npos)
      return false;
  }
  return field.find(' ', whole.size()) == std::string_view::npos;
}

class Reader {
 public:
  explicit Reader(std::string_view source) : source_(source) {}

  NumberList read(std::string_view text) {
    has_lines_ = trim(text).find('\n') != std::string_view::npos;
    for (std::size_t start = 0, end = 0; end != std::string_view::npos; start = end + 1) {
      end = text.find('\n', start);
      ++line_;
      read_line(text.substr(start, end - start));
    }
    if (list_.values.empty()) throw UsageError("{} holds no numbers", source_);
    refuse_doubtful_commas();
    if (const Words names = words_of(list_.heading, ",;\t|"); names.size() > 1 && wide_rows_ > 1) {
      throw UsageError("{} is a table with the columns '{}'; keep only the one that you mean",
                       source_, list_.heading);
    }
    if (list_.caution.empty() && wide_rows_ > 0 && rows_ > 1) {
      list_.caution = fmt::format(
          "{} has {} rows of up to {} numbers, which were read row by row as one list; if its "
          "columns are different things, keep only the one that you mean",
          source_, rows_, widest_row_);
    }
    return std::move(list_);
  }

 private:
  void read_line(std::string_view line) {
    // Straight under a heading, a word such as n/a stands for a number, and must not vanish.
    const bool is_under_heading = std::exchange(was_heading_, false);
    if (line.find_first_not_of(gaps_and_comma) == std::string_view::npos) return;
    if (trim(line).starts_with("# ")) return;
    if (has_lines_ && list_.values.empty() && !is_under_heading && is_heading(line)) {
      was_heading_ = true;
      list_.heading = trim(line);
      return;
    }
    const std::size_t before = list_.values.size();
    for (const std::string_view word : words_of(line, gaps)) read_word(word);
    const std::size_t count = list_.values.size() - before;
    ++rows_;
    wide_rows_ += count > 1 ? 1 : 0;
    widest_row_ = std::max(widest_row_, count);
    note_spaced_numbers(line);
  }

  // Where spaces are all that parts the numbers, they cannot also be inside them.
  void note_spaced_numbers(std::string_view line) {
    const Words fields = words_of(line, ",;\t|\"");
    if (!list_.caution.empty() || (!has_lines_ && fields.size() == 1)) return;
    for (const std::string_view field : fields) {
      if (!could_be_spaced_number(trim(field))) continue;
      const std::string_view shown = trim(field).substr(0, 40);
      list_.caution = fmt::format(
          "{}: '{}' was read as {} numbers; if it is one, with a space between thousands, write {}",
          place(), shown, words_of(field, " ").size(), replace_all(shown, " ", ""));
      return;
    }
  }

  void read_word(std::string_view word) {
    const Words pieces = words_of(word, ",");
    for (const std::string_view piece : pieces) list_.values.push_back(to_float(piece));
    words_ += pieces.empty() ? 0 : 1;
    if (pieces.size() < 2) return;

    if (!could_be_one_number(pieces)) {
      commas_separate_ = true;
    } else if (doubt_.empty()) {
      doubt_ = fmt::format("{}: '{}'", place(), word.substr(0, 40));
      // Nobody lists 1 and 000, or 1 and 05.
      is_lone_word_doubtful_ = pieces[1].size() > 1 && pieces[1][0] == '0';
    }
  }

  float to_float(std::string_view word) const {
    const auto value = number_in(word);
    if (!value) throw UsageError("{}: '{}' is not a number", place(), word.substr(0, 40));
    if (!std::isfinite(static_cast<float>(*value))) {
      throw UsageError("{}: '{}' is not a number that a float can hold", place(),
                       word.substr(0, 40));
    }
    return static_cast<float>(*value);
  }

  // Where something else already parts the numbers, and every comma could be inside one.
  void refuse_doubtful_commas() const {
    if (doubt_.empty() || commas_separate_ || (words_ == 1 && !is_lone_word_doubtful_)) return;
    throw UsageError(
        "{} could be one number, with a decimal comma or a comma between thousands, or it could be "
        "several; write 1.5 or 1500 for one, or put a space after each comma",
        doubt_);
  }

  std::string place() const {
    return has_lines_ ? fmt::format("{}, line {}", source_, line_) : std::string(source_);
  }

  std::string_view source_;
  NumberList list_;
  bool has_lines_ = false;
  bool was_heading_ = false;
  std::size_t line_ = 0;
  std::size_t words_ = 0;
  std::size_t rows_ = 0, wide_rows_ = 0, widest_row_ = 0;
  std::string doubt_;
  bool is_lone_word_doubtful_ = false;
  bool commas_separate_ = false;
};

}  // namespace

NumberList parse_number_list(std::string_view text, std::string_view source) {
  if (text.find('\0') != std::string_view::npos) {
    throw UsageError("{} is not UTF-8 text; save it as CSV or plain text in UTF-8", source);
  }
  std::string plain = replace_all(text, "\r\n", "\n");
  for (const auto& [fancy, simple] : {std::pair{"\r", "\n"}, {"\uFEFF", ""}, {"\u2212", "-"}}) {
    plain = replace_all(plain, fancy, simple);
  }
  return Reader(source).read(plain);
}

}  // namespace gpulab
