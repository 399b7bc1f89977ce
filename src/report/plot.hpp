// Series of points between two axes.
#pragma once

#include <vector>

#include "report/svg.hpp"

namespace gpulab::report {

struct Series {
  struct Sample {
    double x, y;
    double error = 0;  // As a share of y.
  };

  std::string label;
  std::vector<Sample> samples;
  bool is_limit = false;  // A plain line, with no markers.
};

// The x axis is logarithmic. The y axis starts at zero, unless its values span too much for that.
struct Plot {
  std::string x_label, y_label;
  std::vector<Series> series;
  std::vector<std::pair<double, std::string>> x_ticks;  // Powers of ten, if there are none.
  bool is_estimated = false;                            // Then it is dashed, with hollow markers.
};

std::string draw(const Plot& plot);

}  // namespace gpulab::report
