#include "lab_api/figures/curves.hpp"

#include <algorithm>

namespace gpulab {

void Curves::add(const std::string& series, double x, double y) {
  if (std::ranges::count(series_, series) == 0) series_.push_back(series);
  points_[x][series] = y;
}

std::optional<Figure> Curves::figure(std::string caption, std::string x_label) const {
  if (points_.size() < 2) return std::nullopt;
  Figure figure{FigureKind::curves, std::move(caption), {{std::move(x_label)}}};
  for (const std::string& name : series_) figure.rows.push_back({name});
  for (const auto& [x, ys] : points_) {
    figure.rows[0].values.emplace_back(x);
    for (std::size_t s = 0; s < series_.size(); ++s) {
      const auto y = ys.find(series_[s]);
      figure.rows[1 + s].values.push_back(y == ys.end() ? std::nullopt : std::optional(y->second));
    }
  }
  return figure;
}

}  // namespace gpulab
