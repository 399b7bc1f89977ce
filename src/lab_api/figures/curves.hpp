// Gathers points from a lab's rows into one figure.
#pragma once

#include <map>

#include "results/figure.hpp"

namespace gpulab {

class Curves {
 public:
  void add(const std::string& series, double x, double y);

  // Nothing unless the points lie at two places or more.
  std::optional<Figure> figure(std::string caption, std::string x_label) const;

 private:
  std::vector<std::string> series_;
  std::map<double, std::map<std::string, double>> points_;
};

}  // namespace gpulab
