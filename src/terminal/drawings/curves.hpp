#pragma once

#include <string>
#include <vector>

#include "results/figure.hpp"

namespace gpulab {

// The lines of a figure of curves, at most `room` wide.
std::vector<std::string> draw_curves(const Figure& figure, int room);

}  // namespace gpulab
