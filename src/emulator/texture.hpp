// A texture object: where its texels lie, and how they are looked up.
#pragma once

#include <array>

#include "core/geometry.hpp"

namespace gpulab::emulator {

struct Texture {
  // These two are in the order of CUDA's own.
  enum class Channel { signed_integer, unsigned_integer, real };
  enum class Edge { wrap, clamp, mirror, border };

  Address texels = 0;
  Dim3 extent;
  Index pitch = 0;  // Of a row, in bytes.
  int channels = 1;
  int channel_bytes = 4;
  Channel channel = Channel::real;
  std::array<Edge, 3> edges{};
  std::array<float, 4> border{};
  bool interpolates = false;
  bool has_normalised_coordinates = false;
  bool reads_as_fraction = false;  // Integers come back as floats, from 0 or -1 to 1.

  int texel_bytes() const { return channels * channel_bytes; }
};

}  // namespace gpulab::emulator
