#include "terminal/layout/table.hpp"

#include <algorithm>
#include <span>

#include "core/text.hpp"

namespace gpulab {
namespace {

using Lines = std::vector<std::string>;

constexpr int usual_gap = 2;

std::string padded(const std::string& text, int width, Align align) {
  const std::string padding(width - display_width(text), ' ');
  return align == Align::left ? text + padding : padding + text;
}

// The column from top to bottom, in lines of one width.
Lines lay_out(const Column& column, const Terminal& terminal) {
  constexpr std::size_t heading_lines = 2;
  Lines lines = split(column.heading, '\n');
  lines.insert(lines.begin(), heading_lines - lines.size(), "");
  for (std::string& heading : lines) heading = terminal.paint(Style::bold, heading);
  for (const std::string& cell : column.cells) lines.push_back(on_one_line(cell));

  const int width = display_width(std::ranges::max(lines, {}, display_width));
  for (std::string& line : lines) line = padded(line, width, column.align);
  return lines;
}

std::string joined(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) {
    if (!trim(line).empty()) text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

}  // namespace

std::string one_line(const std::string& heading) {
  return replace_all(replace_all(replace_all(heading, "\n/", "/"), "\n-", "-"), "\n", " ");
}

void drop_empty(std::vector<Column>& columns) {
  std::erase_if(columns, [](const Column& column) {
    return std::ranges::all_of(column.cells, &std::string::empty);
  });
}

std::string render_table(std::vector<Column> columns, const Terminal& terminal) {
  drop_empty(columns);
  if (columns.empty()) return "";

  std::vector<Lines> laid_out;
  int text_width = 0;
  for (const Column& column : columns)
    text_width += display_width(laid_out.emplace_back(lay_out(column, terminal))[0]);
  const auto fits = [&](int gap) {
    return text_width + gap * (std::ssize(columns) - 1) <= terminal.width();
  };
  const int gap = !fits(usual_gap) && fits(1) ? 1 : usual_gap;

  const Lines& labels = laid_out.front();
  Lines lines = labels;
  std::string text;
  for (const Lines& next : std::span(laid_out).subspan(1)) {
    if (lines != labels && display_width(lines[0] + next[0]) + gap > terminal.width()) {
      text += joined(lines) + "\n";
      lines = labels;
    }
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i] += std::string(gap, ' ') + next[i];
  }
  return text + joined(lines);
}

std::string render_definitions(const Definitions& entries, const Terminal& terminal) {
  int width = 0;
  for (const auto& [term, description] : entries) width = std::max(width, display_width(term));
  std::string text;
  for (const auto& [term, description] : entries) {
    const std::string lead = "  " + padded(term, width + usual_gap, Align::left);
    text += terminal.wrap(lead, description, display_width(lead));
  }
  return text;
}

}  // namespace gpulab
