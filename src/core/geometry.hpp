// Sizes and shapes of launches.
#pragma once

#include <cstdint>
#include <string>

namespace gpulab {

// A count of elements or a position among them. Problems outgrow 32 bits.
using Index = std::int64_t;

// A location in a device's global memory.
using Address = std::uint64_t;

inline constexpr int warp_size = 32;

constexpr Index ceil_div(Index total, Index part) { return (total + part - 1) / part; }
constexpr Index round_up(Index value, Index multiple) {
  return ceil_div(value, multiple) * multiple;
}

struct Dim3 {
  // Implicit, like CUDA's dim3, so that a plain number serves as a one-dimensional shape.
  constexpr Dim3(Index width = 1, Index height = 1, Index depth = 1)
      : x(width), y(height), z(depth) {}

  constexpr Index count() const { return x * y * z; }

  // The coordinates of the element at `position`, where x runs fastest.
  constexpr Dim3 at(Index position) const {
    return {position % x, position / x % y, position / (x * y)};
  }

  bool operator==(const Dim3&) const = default;

  Index x, y, z;
};

// The grid of square tiles that covers a rectangle.
constexpr Dim3 tiles(Index width, Index height, Index tile) {
  return {ceil_div(width, tile), ceil_div(height, tile)};
}

// "256" or "32x8", as the command line writes shapes.
inline std::string to_string(Dim3 shape) {
  std::string text = std::to_string(shape.x);
  if (shape.y != 1 || shape.z != 1) text += "x" + std::to_string(shape.y);
  if (shape.z != 1) text += "x" + std::to_string(shape.z);
  return text;
}

// "256" or "dim3(32, 8)".
inline std::string as_in_cuda(Dim3 shape) {
  if (shape == Dim3(shape.x)) return std::to_string(shape.x);
  return "dim3(" + std::to_string(shape.x) + ", " + std::to_string(shape.y) +
         (shape.z == 1 ? "" : ", " + std::to_string(shape.z)) + ")";
}

}  // namespace gpulab
