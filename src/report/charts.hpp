// The charts of a lab report. Each is absent where the results give it nothing to show.
#pragma once

#include "report/page.hpp"
#include "results/sweeps.hpp"

namespace gpulab::report {

// `labels` name the rows, which are of one problem.
std::optional<Chart> ladder_chart(std::span<const Result> rows,
                                  const std::vector<std::string>& labels, const GpuSpec& gpu);

std::optional<Chart> roofline_chart(std::span<const Result> rows, const GpuSpec& gpu);

// One for each parameter that is swept.
std::vector<Chart> sweep_charts(const std::vector<Sweep>& sweeps);

// A lab's own figure of curves.
std::optional<Chart> curves_chart(const Figure& figure);

}  // namespace gpulab::report
