// What a lab draws. It is data, so that each kind of report can draw it in its own way.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

enum class FigureKind {
  table,     // Numbers in rows and columns.
  tree,      // Each value comes from two neighbours in the row above.
  bars,      // One row, as heights.
  image,     // Brightness, from 0 to 255.
  curves,    // The first row is x, and each other one a series of y. Both axes are logarithmic.
  timeline,  // Each row holds the start and the end of one span after another, in microseconds.
};

constexpr auto names_of(FigureKind /*tag*/) {
  return std::to_array<std::string_view>({"table", "tree", "bars", "image", "curves", "timeline"});
}

struct FigureRow {
  std::string label;
  std::vector<std::optional<double>> values;
};

template <class Range>
FigureRow row_of(std::string label, const Range& values) {
  return {std::move(label), {values.begin(), values.end()}};
}

struct Figure {
  FigureKind kind{};
  std::string caption;
  std::vector<FigureRow> rows;
};

}  // namespace gpulab
