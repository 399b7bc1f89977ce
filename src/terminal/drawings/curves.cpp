#include "terminal/drawings/curves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "core/numbers.hpp"
#include "terminal/drawings/figures.hpp"

namespace gpulab {
namespace {

constexpr int chart_height = 14;
constexpr int chart_margin = 9;
constexpr std::string_view markers = "o+x#*@";

bool is_drawable(const std::optional<double>& value) { return value > 0; }

// Logarithmic, from the least of some values at place 0 to the greatest at place `last`.
class Axis {
 public:
  Axis(std::span<const FigureRow> rows, int last) : last_(last) {
    for (const FigureRow& row : rows) {
      for (const auto& value : row.values) {
        if (!is_drawable(value)) continue;
        low_ = std::min(low_, std::log(value.value()));
        high_ = std::max(high_, std::log(value.value()));
      }
    }
    high_ = std::max(high_, low_ + 0.1);
  }

  double place(double value) const { return last_ * (std::log(value) - low_) / (high_ - low_); }
  double value(int place) const { return std::exp(low_ + (high_ - low_) * place / last_); }

 private:
  int last_;
  double low_ = HUGE_VAL;
  double high_ = -HUGE_VAL;
};

struct Spot {
  double x, y;
};

void plot(std::vector<std::string>& canvas, std::vector<Spot> spots, char marker) {
  std::ranges::sort(spots, {}, &Spot::x);
  for (std::size_t i = 1; i < spots.size(); ++i) {
    const Spot from = spots[i - 1];
    const Spot to = spots[i];
    for (long x = std::lround(from.x) + 1; x < std::lround(to.x); ++x) {
      const double share = (static_cast<double>(x) - from.x) / (to.x - from.x);
      char& cell = canvas[std::lround(from.y + share * (to.y - from.y))][x];
      if (cell == ' ') cell = '.';
    }
  }
  for (const Spot spot : spots) canvas[std::lround(spot.y)][std::lround(spot.x)] = marker;
}

std::string ticks(const FigureRow& xs, const Axis& axis) {
  auto values = xs.values;
  std::ranges::sort(values);
  std::string line;
  for (const auto& value : values) {
    const std::string text = exact_text(value.value());
    const auto start =
        chart_margin + std::lround(axis.place(value.value())) - (std::ssize(text) - 1) / 2;
    if (start > std::ssize(line)) line += std::string(start - line.size(), ' ') + text;
  }
  return line;
}

}  // namespace

std::vector<std::string> draw_curves(const Figure& figure, int room) {
  const int width = std::clamp(room - chart_margin - 4, 8, 65);
  const FigureRow& xs = figure.rows.front();
  const auto series = std::span(figure.rows).subspan(1);
  const Axis across({&xs, 1}, width - 1);
  const Axis up(series, chart_height - 1);

  std::vector<std::string> canvas(chart_height, std::string(width, ' '));
  std::string legend(chart_margin, ' ');
  for (std::size_t s = 0; s < series.size(); ++s) {
    std::vector<Spot> spots;
    for (std::size_t i = 0; i < series[s].values.size(); ++i) {
      if (is_drawable(series[s].values[i]))
        spots.push_back(
            {across.place(xs.values[i].value()), up.place(series[s].values[i].value())});
    }
    plot(canvas, spots, markers[s % markers.size()]);
    legend += fmt::format("{} {}   ", markers[s % markers.size()], series[s].label);
  }

  std::vector<std::string> lines;
  for (int y = chart_height - 1; y >= 0; --y) {
    const bool has_label = y == chart_height - 1 || (y % 3 == 0 && y < chart_height - 2);
    lines.push_back(fmt::format("{:>{}} |{}", has_label ? three_digits(up.value(y)) : "",
                                chart_margin - 2, canvas[y]));
  }
  lines.push_back(fmt::format("{:>{}}{}", "+", chart_margin, std::string(width, '-')));
  lines.push_back(ticks(xs, across));
  lines.push_back(fmt::format("{:{}}{}; both axes are logarithmic", "", chart_margin, xs.label));
  if (series.size() > 1) lines.push_back(legend);
  return lines;
}

}  // namespace gpulab
