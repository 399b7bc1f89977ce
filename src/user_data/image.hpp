// Users' pictures. Every failure is a UsageError that names the file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "core/geometry.hpp"

namespace gpulab {

inline constexpr Index max_image_pixels = Index{1} << 26;

struct Image {
  Index width = 0;
  Index height = 0;
  Index channels = 1;                 // Grey; or red, green and blue.
  std::vector<std::uint8_t> samples;  // A whole plane for each channel.

  Index pixels() const { return width * height; }
};

enum class Colour { keep, drop };

// Reads PNG, JPEG or binary PGM. Transparency is dropped.
Image read_image(const std::filesystem::path& path, Colour colour);

void write_png(const std::filesystem::path& path, const Image& image);

}  // namespace gpulab
