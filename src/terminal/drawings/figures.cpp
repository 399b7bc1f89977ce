#include "terminal/drawings/figures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/numbers.hpp"
#include "terminal/drawings/curves.hpp"

namespace gpulab {
namespace {

using Lines = std::vector<std::string>;

constexpr int indent = 2;

int width_of(const Lines& lines) {
  return lines.empty() ? 0 : display_width(std::ranges::max(lines, {}, display_width));
}

// The rows' labels, and then each column of values, in lines of one width.
std::vector<Lines> columns_of(const Figure& figure, std::string_view absent) {
  std::vector<Lines> columns(1);
  for (std::size_t y = 0; y < figure.rows.size(); ++y) {
    const FigureRow& row = figure.rows[y];
    columns.resize(std::max(columns.size(), 1 + row.values.size()), Lines(figure.rows.size()));
    columns[0].push_back(row.label);
    for (std::size_t x = 1; const auto& value : row.values)
      columns[x++][y] = value ? exact_text(*value) : absent;
  }
  for (Lines& column : columns) {
    const int width = width_of(column);
    for (std::string& cell : column) {
      cell = &column == columns.data() ? fmt::format("{:<{}} ", cell, width)
                                       : fmt::format(" {:>{}}", cell, width);
    }
  }
  return columns;
}

Lines under_labels(const Lines& labels, std::span<const Lines> columns) {
  Lines lines = labels;
  for (const Lines& column : columns) {
    for (std::size_t y = 0; y < lines.size(); ++y) lines[y] += column[y];
  }
  return lines;
}

// A table that is too wide is halved.
Lines draw_table(const Figure& figure, int room) {
  const auto columns = columns_of(figure, ".");
  const auto values = std::span(columns).subspan(1);
  for (Index each = std::ssize(values);; each = ceil_div(each, 2)) {
    Lines lines;
    for (Index first = 0; first < std::ssize(values); first += each) {
      const Index count = std::min(each, std::ssize(values) - first);
      const Lines part = under_labels(columns[0], values.subspan(first, count));
      lines.insert(lines.end(), part.begin(), part.end());
    }
    if (width_of(lines) <= room || each == 1) return lines;
  }
}

// A value stands under the first of the two that it came from. A wide tree loses its right side.
Lines draw_tree(const Figure& figure, int room) {
  Figure spread = figure;
  const std::size_t leaves = figure.rows.front().values.size();
  for (std::size_t level = 0; level < spread.rows.size(); ++level) {
    auto& values = spread.rows[level].values;
    values.assign(leaves, std::nullopt);
    for (std::size_t i = 0; i < figure.rows[level].values.size() && i << level < leaves; ++i)
      values[i << level] = figure.rows[level].values[i];
  }

  const auto columns = columns_of(spread, "");
  for (auto shown = std::clamp<std::size_t>(room, 1, leaves);; --shown) {
    Lines lines = under_labels(columns[0], std::span(columns).subspan(1, shown));
    if (shown < leaves) lines.front() += " ...";
    if (width_of(lines) <= room || shown == 1) return lines;
  }
}

Lines draw_bars(const Figure& figure, int room) {
  constexpr int height = 6;
  constexpr std::array eighths{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const FigureRow& row = figure.rows.front();
  const double tallest = std::ranges::max(row.values).value_or(0);
  const std::string top = exact_text(tallest);

  // Where there are more bars than columns, a column shows the tallest of several.
  const Index count = std::ssize(row.values);
  const Index each = ceil_div(count, std::max<Index>(1, room - std::ssize(top) - 2));
  Lines lines;
  for (int level = height - 1; level >= 0; --level) {
    std::string line = fmt::format("{:>{}} |", level == height - 1 ? top : "", top.size());
    for (Index first = 0; first < count; first += each) {
      const auto bars = std::span(row.values).subspan(first, std::min(each, count - first));
      const double share = tallest > 0 ? std::ranges::max(bars).value_or(0) / tallest : 0;
      line += eighths[std::clamp(static_cast<int>(std::ceil(8 * (share * height - level))), 0, 8)];
    }
    lines.push_back(line);
  }
  const std::string first = row.label + " 0";
  lines.push_back(fmt::format("{:{}}  {} {:>{}}", "", top.size(), first, count - 1,
                              std::max<Index>(1, ceil_div(count, each) - std::ssize(first) - 1)));
  return lines;
}

// A character is about twice as tall as it is wide, so it takes two rows.
Lines draw_image(const Figure& figure, int /*room*/) {
  constexpr std::string_view shades = " .:-=+*#%@";
  Lines lines;
  for (std::size_t y = 0; y < figure.rows.size(); y += 2) {
    const auto& upper = figure.rows[y].values;
    const auto& lower = figure.rows[std::min(y + 1, figure.rows.size() - 1)].values;
    std::string& line = lines.emplace_back();
    for (std::size_t x = 0; x < upper.size(); ++x) {
      const auto sum = static_cast<std::size_t>(upper[x].value_or(0) + lower[x].value_or(0));
      line += shades[sum * shades.size() / 512];
    }
  }
  return lines;
}

// Each span is drawn with its own number.
Lines draw_timeline(const Figure& figure, int room) {
  Lines lines = columns_of(figure, "").front();
  const int margin = width_of(lines);
  const int width = std::clamp(room - margin - 2, 16, 80);
  double end = 0;
  for (const FigureRow& row : figure.rows)
    end = std::max(end, std::ranges::max(row.values).value());

  for (std::size_t y = 0; y < lines.size(); ++y) {
    const auto& times = figure.rows[y].values;
    std::string track(width, ' ');
    for (std::size_t span = 0; 2 * span + 1 < times.size(); ++span) {
      const long first = std::min(width - 1L, std::lround(times[2 * span].value() / end * width));
      const long last = std::max(first + 1, std::lround(times[2 * span + 1].value() / end * width));
      std::fill(track.begin() + first, track.begin() + last, '0' + (span + 1) % 10);
    }
    lines[y] += "|" + track + "|";
  }
  lines.push_back(fmt::format("{:{}}0{:>{}}", "", margin, format_microseconds(end), width + 1));
  return lines;
}

void put_beside(Lines& left, const Lines& right) {
  const int width = width_of(left) + indent;
  left.resize(std::max(left.size(), right.size()));
  for (std::size_t i = 0; i < right.size(); ++i)
    left[i] += std::string(width - display_width(left[i]), ' ') + right[i];
}

}  // namespace

std::string render_figures(std::span<const Figure> figures, const Terminal& terminal) {
  constexpr std::array painters{draw_table, draw_tree,   draw_bars,
                                draw_image, draw_curves, draw_timeline};
  const int room = terminal.width() - indent;
  std::vector<Lines> panels;
  bool follows_image = false;
  for (const Figure& figure : figures) {
    Lines lines = painters[static_cast<std::size_t>(figure.kind)](figure, room);
    lines.insert(lines.begin(), terminal.paint(Style::bold, figure.caption));
    const bool is_image = figure.kind == FigureKind::image;
    if (is_image && follows_image && width_of(panels.back()) + indent + width_of(lines) <= room) {
      put_beside(panels.back(), lines);
    } else {
      panels.push_back(lines);
    }
    follows_image = is_image;
  }

  std::string text;
  for (const Lines& panel : panels) {
    text += "\n";
    for (const std::string& line : panel) {
      const std::string whole = std::string(indent, ' ') + line;
      text += whole.substr(0, whole.find_last_not_of(' ') + 1) + "\n";
    }
  }
  return text;
}

std::string exact_text(double value) {
  const bool is_whole = value == std::floor(value) && std::abs(value) < 1e12;
  return is_whole ? fmt::format("{:.0f}", value) : fmt::format("{:.7g}", value);
}

}  // namespace gpulab
