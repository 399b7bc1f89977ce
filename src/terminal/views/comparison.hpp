// What moved between two sets of results.
#pragma once

#include "results/document.hpp"
#include "terminal/layout/terminal.hpp"

namespace gpulab {

enum class Rows { all, changed };

// Each row of `after` is set against the most similar one of the same variant in `before`. Empty if
// they have no variant in common.
std::string render_comparison(const Document& before, const Document& after, Rows shown,
                              const Terminal& terminal);

}  // namespace gpulab
