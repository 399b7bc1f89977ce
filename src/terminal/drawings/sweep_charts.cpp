#include "terminal/drawings/sweep_charts.hpp"

#include <fmt/format.h>
#include <cmath>

#include "core/numbers.hpp"
#include "terminal/layout/table.hpp"

namespace gpulab {
namespace {

std::string repeated(std::string_view piece, Index count) {
  std::string text;
  for (Index i = 0; i < count; ++i) text += piece;
  return text;
}

std::string figure_text(const Sweep& sweep, const Result& point) {
  if (!point.has_speed()) return point.status() == Status::fail ? "FAIL" : "skip";
  const double figure = sweep.figure(point);
  return (point.time() != nullptr ? "" : "~") +
         (sweep.is_by_rate ? three_digits(figure) : format_microseconds(figure));
}

std::string render_bars(const Sweep& sweep, const Terminal& terminal) {
  const int longest = std::clamp(terminal.width() - 40, 8, 48);
  std::vector<Column> columns{{"", Align::right}, {"", Align::right}, {}};
  for (const Result* point : sweep.points) {
    std::string bar = repeated("█", std::lround(std::ceil(longest * sweep.merit(*point))));
    if (point == sweep.best)
      bar = terminal.paint(Style::good, bar.append(" <- ").append(sweep.superlative()));
    if (sweep.is_tied_with_best(*point)) bar += " tied";
    columns[0].cells.push_back("  " + sweep.name_of(*point));
    columns[1].cells.push_back(figure_text(sweep, *point));
    columns[2].cells.push_back(bar);
  }
  return render_table(columns, terminal);
}

std::string heat_cell(const Sweep& sweep, const Result& point, const Terminal& terminal) {
  constexpr std::array shades{"··", "░░", "▒▒", "▓▓", "██"};
  if (!point.has_speed()) return figure_text(sweep, point) + "    ";
  const double merit = sweep.merit(point);
  const bool is_best = &point == sweep.best;
  const auto shade = std::min<std::size_t>(merit * merit * shades.size(), shades.size() - 1);
  return terminal.paint(is_best ? Style::good : Style::plain,
                        fmt::format("{} {}{}", figure_text(sweep, point), shades[shade],
                                    is_best                          ? '*'
                                    : sweep.is_tied_with_best(point) ? '='
                                                                     : ' '));
}

// The longer axis runs down, where there is room.
std::string render_heat_map(const Sweep& sweep, const Terminal& terminal) {
  const auto downs = sweep.values_along(0);
  const auto acrosses = sweep.values_along(1);
  std::vector<Column> columns{{"", Align::right}};
  for (const Value& down : downs)
    columns[0].cells.push_back(fmt::format("  {}={}", sweep.axes[0], to_string(down)));
  for (const Value& across : acrosses) {
    columns.push_back({fmt::format("{}={} ", sweep.axes[1], to_string(across)), Align::right,
                       std::vector<std::string>(downs.size())});
  }
  for (const Result* point : sweep.points) {
    const auto place = [&](const std::vector<Value>& values, std::size_t axis) {
      return std::ranges::lower_bound(values, value_of(point->params, sweep.axes[axis])) -
             values.begin();
    };
    columns[1 + place(acrosses, 1)].cells[place(downs, 0)] = heat_cell(sweep, *point, terminal);
  }
  return render_table(columns, terminal);
}

}  // namespace

std::string render_sweeps(std::span<const Result> results, const Terminal& terminal) {
  std::string text;
  for (const Sweep& sweep : find_sweeps(results)) {
    if (sweep.best == nullptr) continue;
    const bool is_map = sweep.axes.size() == 2;
    const std::string legend =
        is_map
            ? fmt::format("denser is faster, * is the {} and = ties with it", sweep.superlative())
            : "a longer bar is faster";
    text += fmt::format("\n{}  {}; {}\n", terminal.paint(Style::bold, sweep.label),
                        sweep.is_by_rate ? sweep.unit() : "time", legend);
    text += (is_map ? render_heat_map : render_bars)(sweep, terminal) +
            terminal.wrap("  ", sweep.verdict(), 2);
  }
  return text;
}

}  // namespace gpulab
