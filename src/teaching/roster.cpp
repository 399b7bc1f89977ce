#include "teaching/roster.hpp"

#include <cmath>
#include <regex>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "core/text.hpp"
#include "os/files.hpp"

namespace gpulab::teaching {
namespace {

constexpr std::size_t largest_roster = std::size_t{16} << 20;
constexpr std::size_t longest_heading = 500;

// Each in order of trust: two columns of numbers may have one in common.
const std::vector<std::string> id_headings{
    "identifier", "id",    "username",  "github_username", "sis login id", "sis user id",
    "student id", "login", "id number", "email address",   "email",        "github"};
const std::set<std::string> name_headings{"full name", "student", "name"};
const std::set<std::string> mark_headings{"grade", "mark", "score"};

// Blackboard's and Canvas's headings of an assignment.
const std::regex total_points(R"(.*\[Total Pts: (?:up to )?([0-9.,]+).*)");
const std::regex numbered_assignment(R"(.* \([0-9]+\))");

// Letters and digits, in small letters. Bytes beyond ASCII count as letters.
std::string letters_of(std::string_view text) {
  std::string letters = lowercase(text);
  std::erase_if(letters, [](unsigned char c) { return c < 128 && std::isalnum(c) == 0; });
  return letters;
}

// The same for "Zoë O'Néil" and "O'Néil, Zoë".
std::string name_key(std::string_view name) {
  std::vector<std::string> words = split(replace_all(replace_all(name, ",", " "), "_", " "), ' ');
  for (std::string& word : words) word = letters_of(word);
  std::ranges::sort(words);
  std::string key;
  for (const std::string& word : words) key += word;
  return key;
}

std::optional<std::size_t> only_row(const std::map<std::string, std::set<std::size_t>>& index,
                                    const std::string& key) {
  const auto found = index.find(key);
  if (key.empty() || found == index.end() || found->second.size() > 1) return std::nullopt;
  return *found->second.begin();
}

}  // namespace

Roster::Roster(const std::filesystem::path& file, const std::string& column, const std::string& lab)
    : file_(file), sheet_(read_source(file, largest_roster), file) {
  find_header();
  choose_column(column, lab);
  index_students();
  for (const std::size_t row : students_) maximum_in(row);
}

Roster::Gaps Roster::fill_in(std::span<Result> results) {
  std::map<std::size_t, std::vector<Result*>> handed_in;
  Gaps gaps;
  has_downloads_ids_ |= std::ranges::any_of(results, [&](const Result& result) {
    return result.marking.student_id && row_by_id(result.marking);
  });
  for (Result& result : results) {
    if (const auto row = row_of(result.marking)) {
      handed_in[*row].push_back(&result);
    } else {
      gaps.unlisted.push_back(result.marking.submission.value_or(""));
    }
  }
  for (const std::size_t row : students_) {
    const std::vector<Result*>& own = handed_in[row];
    for (Result* const result : own) result->marking.student = name_in(row);
    const std::optional<double> mark = own.size() == 1 ? own[0]->marking.mark : std::nullopt;
    if (!mark) {
      (own.empty() ? gaps.missing : gaps.unmarked)
          .push_back(name_in(row) + (own.size() > 1 ? " (several submissions)" : ""));
      continue;
    }
    const std::string points = fmt::format("{}", std::round(*mark * maximum_in(row)) / 100);
    const bool has_commas =
        sheet_.has_semicolons() && stated_maximum(row).find('.') == std::string::npos;
    sheet_.set(row, column_, has_commas ? replace_all(points, ".", ",") : points);
  }
  return gaps;
}

// There may be a title above it.
void Roster::find_header() {
  std::set<std::string> telling(id_headings.begin(), id_headings.end());
  telling.insert(name_headings.begin(), name_headings.end());
  telling.insert("last name");
  for (; header_ < sheet_.rows(); ++header_) {
    if (column_named(telling)) return;
  }
  throw UsageError(
      "{} has no column that says who a student is; it needs one headed Identifier, ID, Username "
      "or "
      "Name, in English",
      file_);
}

void Roster::choose_column(const std::string& asked, const std::string& lab) {
  std::vector<std::string> headings;
  std::vector<std::size_t> candidates;
  for (std::size_t k = 0; k < sheet_.columns(header_); ++k) {
    const std::string& text =
        headings.emplace_back(sheet_.at(header_, k).substr(0, longest_heading));
    const bool is_for_marks = mark_headings.contains(lowercase(text)) ||
                              std::regex_match(text, total_points) ||
                              std::regex_match(text, numbered_assignment);
    if (asked.empty() ? is_for_marks : lowercase(text).find(lowercase(asked)) != std::string::npos)
      candidates.push_back(k);
  }
  const auto prefer = [&](const auto& is_better) {
    if (std::ranges::any_of(candidates, is_better))
      std::erase_if(candidates, std::not_fn(is_better));
  };
  prefer([&](std::size_t k) { return lowercase(headings[k]) == lowercase(asked); });
  prefer([&](std::size_t k) {
    return !headings[k].starts_with("Total [") && !headings[k].starts_with("Weighted Total [");
  });
  prefer([&](std::size_t k) {
    return letters_of(headings[k]).find(letters_of(lab)) != std::string::npos;
  });

  if (candidates.size() == 1) {
    column_ = candidates[0];
  } else if (candidates.empty() && asked.empty()) {
    sheet_.set(header_, column_ = headings.size(), "mark");
  } else if (candidates.empty()) {
    throw UsageError("{} has no column '{}'; it has {}", file_, asked, listed(headings, "and"));
  } else {
    std::vector<std::string> names;
    for (const std::size_t k : candidates) names.push_back("'" + headings[k] + "'");
    throw UsageError("{} has several columns for marks; choose {} with --column", file_,
                     listed(names, "or"));
  }
}

void Roster::index_students() {
  constexpr std::string_view participant = "participant ";  // Moodle's, before its number.
  std::map<std::string, std::size_t> id_columns;
  for (const std::string& kind : id_headings) {
    if (const auto column = column_named({kind})) id_columns[kind] = *column;
  }
  for (std::size_t row = header_ + 1; row < sheet_.rows(); ++row) {
    const std::string name = name_in(row);
    if (lowercase(name) == "points possible") points_row_ = row;
    if (name.empty() || row == points_row_) continue;
    students_.push_back(row);
    by_name_[name_key(name)].insert(row);
    by_name_[letters_of(name)].insert(row);
    for (const auto& [kind, column] : id_columns) {
      std::string id = lowercase(sheet_.at(row, column));
      if (id.starts_with(participant)) {
        id.erase(0, participant.size());
        has_downloads_ids_ = true;
      }
      if (!id.empty()) by_id_[kind + ":" + id.substr(0, id.find('@'))].insert(row);
    }
  }
}

std::optional<std::size_t> Roster::column_named(const std::set<std::string>& headings) const {
  for (std::size_t k = 0; k < sheet_.columns(header_); ++k) {
    if (headings.contains(lowercase(sheet_.at(header_, k)))) return k;
  }
  return std::nullopt;
}

std::optional<std::size_t> Roster::row_by_id(const Marking& marking) const {
  const std::string id = lowercase(marking.student_id.value_or(marking.student.value_or("")));
  for (const std::string& kind : id_headings) {
    if (const auto row = only_row(by_id_, fmt::format("{}:{}", kind, id))) return row;
  }
  return std::nullopt;
}

std::optional<std::size_t> Roster::row_by_name(const Marking& marking) const {
  const std::string name = marking.student.value_or("");
  const auto row = only_row(by_name_, name_key(name));
  return row ? row : only_row(by_name_, letters_of(name));
}

// No mark is better than someone else's.
std::optional<std::size_t> Roster::row_of(const Marking& marking) const {
  const auto by_id = row_by_id(marking);
  const auto by_name = row_by_name(marking);
  if (by_id) return !by_name || by_name == by_id ? by_id : std::nullopt;
  return marking.student_id && has_downloads_ids_ ? std::nullopt : by_name;
}

std::string Roster::name_in(std::size_t row) const {
  const auto cell = [&](const std::set<std::string>& headings) {
    const auto column = column_named(headings);
    return column ? sheet_.at(row, *column) : "";
  };
  std::string name = cell(name_headings);
  if (name.empty()) name = trim(cell({"first name"}) + " " + cell({"last name", "surname"}));
  for (const std::string& kind : id_headings) {
    if (name.empty()) name = cell({kind});
  }
  return name;
}

std::string Roster::stated_maximum(std::size_t row) const {
  if (const auto column = column_named({"maximum grade"})) return sheet_.at(row, *column);
  if (points_row_) return sheet_.at(*points_row_, column_);
  const std::string text = heading().substr(0, longest_heading);
  std::smatch part;
  return std::regex_match(text, part, total_points) ? part.str(1) : "";
}

double Roster::maximum_in(std::size_t row) const {
  const std::string text = stated_maximum(row);
  if (text.empty() && !points_row_ && !column_named({"maximum grade"})) return 100;
  // In 1,000.00 the comma parts thousands, and in 20,00 it is the decimal point.
  const auto points =
      parse_number(replace_all(text, ",", text.find('.') == std::string::npos ? "." : ""));
  if (!points || *points <= 0)
    throw UsageError("{}: row {} has '{}' for the highest mark, which must be a number above 0",
                     file_, row + 1, text);
  return *points;
}

}  // namespace gpulab::teaching
