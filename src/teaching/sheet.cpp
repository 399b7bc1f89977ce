#include "teaching/sheet.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace gpulab::teaching {
namespace {

// The one that most of the first lines have, outside quotes.
char separator_of(std::string_view text) {
  std::string unquoted;
  for (bool is_quoted = false; const char c : text.substr(0, 1 << 12)) {
    is_quoted = is_quoted != (c == '"');
    if (!is_quoted) unquoted += c;
  }
  return std::ranges::max({',', ';', '\t'}, {},
                          [&](char c) { return std::ranges::count(unquoted, c); });
}

}  // namespace

Sheet::Sheet(std::string_view text, const std::string& file)
    : preamble_(text.starts_with(byte_order_mark) ? byte_order_mark : ""),
      separator_(separator_of(text)),
      rows_(1) {
  text.remove_prefix(preamble_.size());
  bool is_quoted = false;
  for (const char c : text) {
    const bool ends_line = !is_quoted && (c == '\n' || c == '\r');
    if (!rows_.back().ending.empty() && !(c == '\n' && rows_.back().ending == "\r"))
      rows_.emplace_back();
    Line& line = rows_.back();
    if (ends_line) {
      line.ending += c;
    } else if (!is_quoted && c == separator_) {
      line.cells.emplace_back();
    } else {
      std::string& cell = line.cells.back();
      cell += c;
      if (c == '"' && trim(cell).starts_with('"')) is_quoted = !is_quoted;
    }
  }
  if (is_quoted) throw UsageError("{}: a quote in row {} is never closed", file, rows_.size());
}

std::string Sheet::at(std::size_t row, std::size_t column) const {
  const std::string_view cell = column < columns(row) ? trim(rows_[row].cells[column]) : "";
  if (cell.size() < 2 || !cell.starts_with('"')) return std::string(cell);
  return std::string(trim(replace_all(cell.substr(1, cell.size() - 2), "\"\"", "\"")));
}

void Sheet::set(std::size_t row, std::size_t column, const std::string& raw) {
  std::vector<std::string>& cells = rows_[row].cells;
  cells.resize(std::max(cells.size(), column + 1));
  cells[column] = raw;
}

std::string Sheet::text() const {
  std::string text = preamble_;
  for (const Line& line : rows_)
    text += fmt::format("{}{}", fmt::join(line.cells, std::string(1, separator_)), line.ending);
  return text;
}

}  // namespace gpulab::teaching
