#include "report/charts.hpp"

#include <fmt/format.h>
#include <cmath>

#include "core/groups.hpp"
#include "core/numbers.hpp"
#include "report/plot.hpp"

namespace gpulab::report {
namespace {

// A plot that is filled sample by sample.
class Gathering {
 public:
  explicit Gathering(Plot& plot) : plot_(plot) {}

  void add(const std::string& label, const Series::Sample& sample) {
    const auto [place, is_new] = places_.emplace(label, plot_.series.size());
    if (is_new) plot_.series.push_back({label});
    plot_.series[place->second].samples.push_back(sample);
  }

 private:
  Plot& plot_;
  std::map<std::string, std::size_t> places_;
};

// Nothing for a word, or for a number that a logarithmic axis cannot take.
std::optional<double> positive(const Value& value) {
  const auto number = parse_number(to_string(value));
  return number > 0 ? number : std::nullopt;
}

// Where each value stands on the first axis. Unless all are positive numbers, they stand evenly.
std::map<Value, double> places_along(const std::vector<const Sweep*>& sweeps) {
  std::map<Value, double> places;
  for (const Sweep* sweep : sweeps) {
    for (const Value& value : sweep->values_along(0)) places[value] = positive(value).value_or(0);
  }
  if (std::ranges::all_of(places, [](const auto& entry) { return entry.second > 0; }))
    return places;
  for (double rank = 0; auto& [value, place] : places) {
    place = std::pow(100, rank++ / static_cast<double>(places.size()));
  }
  return places;
}

void add_sweeps(Plot& plot, const std::vector<const Sweep*>& sweeps) {
  const auto places = places_along(sweeps);
  for (const auto& [value, place] : places) plot.x_ticks.emplace_back(place, to_string(value));
  std::ranges::sort(plot.x_ticks);

  Gathering samples(plot);
  for (const Sweep* sweep : sweeps) {
    const auto& axes = sweep->axes;
    for (const Result* point : sweep->points) {
      if (!point->has_speed()) continue;
      std::string label = sweep->label;
      if (axes.size() == 2)
        label += " " + to_string(Params{{axes[1], value_of(point->params, axes[1])}});
      samples.add(label, {places.at(value_of(point->params, axes[0])), sweep->figure(*point),
                          point->noise()});
    }
    plot.is_estimated = sweep->best->estimate() != nullptr;
  }
}

// Of the rows of one variant that do the same work, only the quickest is kept.
void keep_only_best(std::vector<const Result*>& rows) {
  const auto peers_of = [](const Result* row) {
    return std::tuple(row->variant, row->work.amount(), row->work.is_comparable ? nullptr : row);
  };
  const auto groups = grouped_by(rows, peers_of);
  rows.clear();
  for (const auto& peers : groups)
    rows.push_back(std::ranges::min(peers, {}, &Result::microseconds));
  std::ranges::sort(rows);
}

}  // namespace

std::optional<Chart> ladder_chart(std::span<const Result> rows,
                                  const std::vector<std::string>& labels, const GpuSpec& gpu) {
  std::vector<const Result*> timed;
  for (const Result& row : rows) {
    if (row.has_speed()) timed.push_back(&row);
  }
  if (timed.empty()) return std::nullopt;
  // The curves show the rest of a long sweep.
  const std::size_t all = timed.size();
  if (all > 12) keep_only_best(timed);
  const Result& first = *timed.front();
  const bool by_rate = std::ranges::all_of(timed, [&](const Result* row) {
    return row->work.is_stated() && (row->work.flops > 0) == (first.work.flops > 0);
  });
  const std::string unit = first.work.flops > 0 ? "GFLOP/s" : "GB/s";
  const auto figure = [&](const Result* row) {
    return by_rate ? row->rate() : row->microseconds();
  };
  const double roof = !by_rate || !first.work.has_peak ? 0
                      : first.work.flops > 0           ? gpu.peak_gflops()
                                                       : gpu.peak_bandwidth_gbs;

  constexpr double pitch = 22, end = 570, top = 22;
  const double start = std::min(
      300.0,
      16 + 6.4 * static_cast<double>(std::ranges::max(labels, {}, &std::string::size).size()));
  const double scale = (end - start) / std::max(roof, figure(std::ranges::max(timed, {}, figure)));
  const double bottom = top + pitch * static_cast<double>(timed.size());
  Svg svg;
  double y = top + pitch / 2;
  for (const Result* row : timed) {
    const double length = scale * figure(row);
    svg.text({start - 8, y}, labels[row - rows.data()], Anchor::end);
    const bool is_estimated = row->estimate() != nullptr;
    const char* const measured_colour = row->role.is_baseline ? "#7b8794" : "#0072b2";
    svg.box({start, y - 7}, {length, 14}, is_estimated ? "#d98e1f" : measured_colour, is_estimated);
    const std::string text =
        (is_estimated ? "~" : "") +
        (by_rate ? three_digits(figure(row)) + " " + unit : format_microseconds(figure(row)));
    const double tip = start + length;
    const bool would_cross_roof =
        roof > 0 && tip > end - 6.6 * static_cast<double>(text.size()) - 8;
    svg.text({(would_cross_roof ? end : tip) + 6, y}, text);
    y += pitch;
  }
  if (roof > 0) {
    svg.line({start + scale * roof, top - 4}, {start + scale * roof, bottom}, Svg::ink, true);
    svg.text({start + scale * roof, 8}, fmt::format("the GPU's peak, {:.0f} {}", roof, unit),
             Anchor::middle);
  }
  const std::string caption = fmt::format(
      "{} {}.{}", first.time() != nullptr ? "Measured" : "Estimated",
      by_rate ? unit + "; longer is faster" : "time; shorter is faster",
      timed.size() < all ? " Of each variant's sweep, only the fastest point is drawn." : "");
  return Chart{svg.finish(bottom + 4, caption), caption};
}

std::optional<Chart> roofline_chart(std::span<const Result> rows, const GpuSpec& gpu) {
  if (gpu.peak_bandwidth_gbs <= 0 || gpu.peak_gflops() <= 0) return std::nullopt;
  const double ridge = gpu.peak_gflops() / gpu.peak_bandwidth_gbs;
  Plot plot{"FLOP for each byte that the problem must move", "GFLOP/s"};
  Gathering samples(plot);
  double least = ridge / 100;
  double most = ridge * 10;
  for (const Result& row : rows) {
    const auto flops = static_cast<double>(row.work.flops + row.work.light_flops);
    if (!row.has_speed() || !row.work.has_peak || flops <= 0 || row.work.bytes <= 0) continue;
    const double intensity = flops / static_cast<double>(row.work.bytes);
    samples.add(row.variant, {intensity, flops / row.microseconds() / 1e3});
    plot.is_estimated = row.estimate() != nullptr;
    least = std::min(least, intensity / 2);
    most = std::max(most, intensity * 2);
  }
  if (plot.series.empty()) return std::nullopt;
  plot.series.push_back({"the GPU's peak",
                         {{least, least * gpu.peak_bandwidth_gbs},
                          {ridge, gpu.peak_gflops()},
                          {most, gpu.peak_gflops()}},
                         true});
  return Chart{
      draw(plot),
      "The roofline. Memory is the limit under the slope, and arithmetic under the flat part."};
}

std::vector<Chart> sweep_charts(const std::vector<Sweep>& sweeps) {
  std::map<std::pair<std::string, std::string>, std::vector<const Sweep*>> alike;
  for (const Sweep& sweep : sweeps) {
    // The bars show a choice between two words as well as a line could.
    const auto values = sweep.values_along(0);
    const bool is_switch = sweep.axes.size() == 1 && values.size() <= 2 &&
                           std::holds_alternative<std::string>(values.front());
    if (sweep.best != nullptr && !is_switch) alike[{sweep.axes[0], sweep.unit()}].push_back(&sweep);
  }

  std::vector<Chart> charts;
  for (const auto& [labels, group] : alike) {
    Plot plot{labels.first, group.front()->is_by_rate ? labels.second : "microseconds"};
    add_sweeps(plot, group);
    std::string verdicts;
    for (const Sweep* sweep : group) {
      verdicts += fmt::format(" {}: {}", sweep->label, sweep->verdict());
    }
    charts.push_back(
        {draw(plot),
         fmt::format(
             "The sweep of {}{}.{}", labels.first,
             plot.is_estimated ? ", estimated" : ", with error bars for the spread of the samples",
             verdicts)});
  }
  return charts;
}

std::optional<Chart> curves_chart(const Figure& figure) {
  const FigureRow& xs = figure.rows.front();
  Plot plot{xs.label, figure.caption};
  for (const auto& tick : xs.values) {
    const double x = tick.value();
    plot.x_ticks.emplace_back(
        x, to_string(x == std::floor(x) ? Value(static_cast<Index>(x)) : Value(x)));
  }
  for (const FigureRow& row : std::span(figure.rows).subspan(1)) {
    Series series{row.label};
    for (std::size_t i = 0; i < row.values.size(); ++i) {
      const double y = row.values[i].value_or(0);
      if (y > 0) series.samples.push_back({plot.x_ticks[i].first, y});
    }
    if (!series.samples.empty()) plot.series.push_back(std::move(series));
  }
  if (plot.series.empty()) return std::nullopt;
  return Chart{draw(plot), figure.caption + "."};
}

}  // namespace gpulab::report
