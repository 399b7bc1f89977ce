#include "report/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "terminal/drawings/figures.hpp"

namespace gpulab::report {
namespace {

constexpr double left = 64, right = 500, top = 28, bottom = 230;

// Told apart with any kind of colour vision.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                             "#56b4e9", "#e69f00", "#6b5b95"};

struct Scale {
  double low = HUGE_VAL, high = 0;
  bool is_logarithmic = true;

  void include(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }

  double share(double value) const {
    if (!is_logarithmic) return value / (1.08 * high);
    return std::log(std::max(value / low, 1.0) * 1.15) / std::log(high / low * 1.15 * 1.15);
  }

  std::vector<double> ticks() const {
    std::vector<double> values;
    if (is_logarithmic) {
      for (int power = std::ceil(std::log10(low)); power <= std::log10(high); ++power)
        values.push_back(std::pow(10, power));
      return values;
    }
    const double power = std::pow(10, std::floor(std::log10(high)));
    const double step = power * (high < 2 * power ? 0.25 : high < 5 * power ? 1 : 2);
    for (int k = 0; k * step <= 1.08 * high; ++k) values.push_back(k * step);
    return values;
  }
};

class Plotter {
 public:
  explicit Plotter(const Plot& plot) : plot_(plot) {
    for (const Series& series : plot.series) {
      for (const auto& [x, y, error] : series.samples) {
        across_.include(x);
        up_.include(y);
        up_.include(y * (1 + error));
      }
    }
    up_.is_logarithmic = up_.high > 30 * up_.low;
  }

  std::string draw() {
    draw_axes();
    for (std::size_t s = 0; s < plot_.series.size(); ++s) draw_series(s);
    const double legend_end = top + 18 * static_cast<double>(plot_.series.size());
    return svg_.finish(std::max(bottom + 44, legend_end),
                       plot_.y_label + " against " + plot_.x_label);
  }

 private:
  Point place(double x, double y) const {
    return {std::lerp(left, right, across_.share(x)), std::lerp(bottom, top, up_.share(y))};
  }

  void draw_axes() {
    for (const double tick : up_.ticks()) {
      const double y = place(across_.low, tick).y;
      svg_.line({left, y}, {right, y}, Svg::faint);
      svg_.text({left - 6, y}, exact_text(tick), Anchor::end);
    }
    auto ticks = plot_.x_ticks;
    for (const double tick : ticks.empty() ? across_.ticks() : std::vector<double>{})
      ticks.emplace_back(tick, exact_text(tick));
    double taken = 0;
    for (const auto& [value, label] : ticks) {
      const double x = place(value, up_.low).x;
      const double half = 3.5 * static_cast<double>(label.size()) + 4;
      if (x - half < taken) continue;
      taken = x + half;
      svg_.line({x, bottom}, {x, bottom + 4}, Svg::ink);
      svg_.text({x, bottom + 14}, label, Anchor::middle);
    }
    svg_.line({left, bottom}, {right, bottom}, Svg::ink);
    svg_.text({(left + right) / 2, bottom + 32}, plot_.x_label, Anchor::middle);
    svg_.text({8, 10}, plot_.y_label + (plot_.is_estimated ? ", estimated" : ""));
  }

  void draw_series(std::size_t s) {
    Series series = plot_.series[s];
    std::ranges::sort(series.samples, {}, &Series::Sample::x);
    const std::string_view colour = series.is_limit ? Svg::ink : colours[s % colours.size()];
    const auto mark = [&](Point at) {
      if (!series.is_limit) svg_.marker(at, s, colour, plot_.is_estimated);
    };
    const auto join = [&](Point from, Point to) {
      svg_.line(from, to, colour, plot_.is_estimated && !series.is_limit, 1.5);
    };

    const auto& samples = series.samples;
    for (std::size_t i = 1; i < samples.size(); ++i)
      join(place(samples[i - 1].x, samples[i - 1].y), place(samples[i].x, samples[i].y));
    for (const auto& [x, y, error] : samples) {
      mark(place(x, y));
      if (error == 0) continue;
      const std::array ends{place(x, y * std::max(0.0, 1 - error)), place(x, y * (1 + error))};
      svg_.line(ends[0], ends[1], colour);
      for (const Point end : ends) svg_.line({end.x - 7, end.y}, {end.x + 7, end.y}, colour);
    }

    const double row = top + 18 * static_cast<double>(s);
    if (samples.size() > 1) join({right + 12, row}, {right + 36, row});
    mark({right + 24, row});
    svg_.text({right + 42, row}, series.label);
  }

  const Plot& plot_;
  Scale across_, up_;
  Svg svg_;
};

}  // namespace

std::string draw(const Plot& plot) { return Plotter(plot).draw(); }

}  // namespace gpulab::report
