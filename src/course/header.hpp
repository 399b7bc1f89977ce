// The comment lines at the top of an exercise file, which say how its kernels are launched.
#pragma once

#include <optional>

#include "course/param_spec.hpp"

namespace gpulab {

// What a header line may set.
inline const std::vector<std::string> header_keys{"lab", "block", "tile", "grid", "shared", "part"};

// The settings on the line "// gpulab: lab=matmul block=16x16", or none if there is no such line.
Settings read_header(std::string_view source, const std::string& file);

// The geometry that a header chooses.
struct Tiling {
  Dim3 block;
  Dim3 tile;                 // The elements that one block covers.
  std::optional<Dim3> grid;  // If it is not to depend on the size.
  Index shared_bytes = 0;

  Dim3 grid_over(Dim3 extent) const {
    return grid.value_or(Dim3(ceil_div(extent.x, tile.x), ceil_div(extent.y, tile.y)));
  }
};

// `extents` names the problem's sizes: one, or rows and columns, or those and a depth.
Tiling tiling_of(Settings header, const std::vector<std::string>& extents);

// The problem's width, height and depth.
Dim3 extent_of(const std::vector<std::string>& extents, const Params& problem);

// The line by which a file names a teacher's course, and the path on that line.
std::string course_line(const std::string& path);
std::optional<std::string> course_named_in(std::string_view source);

}  // namespace gpulab
