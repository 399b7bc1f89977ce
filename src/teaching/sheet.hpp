// A CSV file that is written back exactly as it was read, apart from the cells that were set.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gpulab::teaching {

class Sheet {
 public:
  // Its cells are parted by commas, semicolons or tabs. Throws a UsageError if a quote is left
  // open.
  Sheet(std::string_view text, const std::string& file);

  std::size_t rows() const { return rows_.size(); }
  std::size_t columns(std::size_t row) const { return rows_[row].cells.size(); }

  // Without quotes and outer spaces. Empty past the end of its row.
  std::string at(std::size_t row, std::size_t column) const;
  void set(std::size_t row, std::size_t column, const std::string& raw);

  // Then its spreadsheet writes 7,5 for 7.5.
  bool has_semicolons() const { return separator_ == ';'; }

  std::string text() const;

 private:
  struct Line {
    std::vector<std::string> cells{""};  // As they are in the file.
    std::string ending;
  };

  std::string preamble_;  // A byte order mark, if any.
  char separator_ = ',';
  std::vector<Line> rows_;
};

}  // namespace gpulab::teaching
