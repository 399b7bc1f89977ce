#pragma once

#include <span>

#include "results/figure.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {

// Each under its caption, after a blank line. Images stand side by side where they fit.
std::string render_figures(std::span<const Figure> figures, const Terminal& terminal);

// A lab's own number: whole if it is, else to the seven digits of a float.
std::string exact_text(double value);

}  // namespace gpulab
