// A gradebook's own CSV file, into which the marks are written.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "results/result.hpp"
#include "teaching/sheet.hpp"

namespace gpulab::teaching {

class Roster {
 public:
  // `column` is part of the heading of the column for the marks. It is needed only where several
  // could be meant, and `lab` is in none or in many. Throws a UsageError that names the cause.
  Roster(const std::filesystem::path& file, const std::string& column, const std::string& lab);

  struct Gaps {
    std::vector<std::string> missing;   // Students who handed nothing in.
    std::vector<std::string> unmarked;  // Students whose work has no mark.
    std::vector<std::string> unlisted;  // Submissions that match no student, or not just one.
  };

  // Each result that is matched also takes the student's name from here.
  Gaps fill_in(std::span<Result> results);

  std::string heading() const { return sheet_.at(header_, column_); }
  std::string text() const { return sheet_.text(); }

 private:
  void find_header();
  void choose_column(const std::string& asked, const std::string& lab);
  void index_students();
  std::optional<std::size_t> column_named(const std::set<std::string>& headings) const;
  std::optional<std::size_t> row_by_id(const Marking& marking) const;
  std::optional<std::size_t> row_by_name(const Marking& marking) const;
  std::optional<std::size_t> row_of(const Marking& marking) const;
  std::string name_in(std::size_t row) const;
  std::string stated_maximum(std::size_t row) const;
  double maximum_in(std::size_t row) const;

  std::string file_;
  Sheet sheet_;
  std::size_t header_ = 0, column_ = 0;
  std::optional<std::size_t> points_row_;  // Canvas's "Points Possible".
  std::vector<std::size_t> students_;
  std::map<std::string, std::set<std::size_t>> by_id_, by_name_;
  bool has_downloads_ids_ = false;
};

}  // namespace gpulab::teaching
