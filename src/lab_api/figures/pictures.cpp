#include "lab_api/figures/pictures.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace gpulab {
namespace {

// The mean of all channels over a square, as far as it lies within the image.
double brightness(const Image& image, Index left, Index top, Index side) {
  Index sum = 0;
  Index count = 0;
  for (Index channel = 0; channel < image.channels; ++channel) {
    for (Index y = top; y < std::min(top + side, image.height); ++y) {
      for (Index x = left; x < std::min(left + side, image.width); ++x, ++count)
        sum += image.samples[channel * image.pixels() + y * image.width + x];
    }
  }
  return static_cast<double>((sum + count / 2) / count);  // NOLINT(bugprone-integer-division)
}

}  // namespace

Image test_card(Index width, Index height) {
  Image card{width, height, 1, std::vector<std::uint8_t>(width * height)};
  const Index ring = std::min(width, height) * 2 / 5;
  for (Index i = 0; i < card.pixels(); ++i) {
    const Index x = i % width - width / 2;
    const Index y = i / width - height / 2;
    const Index distance_squared = x * x + y * y;
    const bool is_on_ring = distance_squared < ring * ring && 2 * distance_squared > ring * ring;
    const bool is_in_disc = distance_squared < 100;
    const Index shade = is_on_ring || is_in_disc ? 240 : i % width * 64 / width;
    // A little grain, so that no two neighbours can be mixed up unseen.
    card.samples[i] = shade + random_bits(0, i) % 16;
  }
  return card;
}

Image middle_of(const Image& image, Index side) {
  Image middle{std::min(side, image.width), std::min(side, image.height), image.channels};
  for (Index channel = 0; channel < image.channels; ++channel) {
    for (Index y = 0; y < middle.height; ++y) {
      const Index row = channel * image.height + (image.height - middle.height) / 2 + y;
      const auto first =
          image.samples.begin() + row * image.width + (image.width - middle.width) / 2;
      middle.samples.insert(middle.samples.end(), first, first + middle.width);
    }
  }
  return middle;
}

Figure thumbnail(std::string caption, const Image& image, Index side) {
  const Index scale = ceil_div(std::max(image.width, image.height), side);
  Figure figure{FigureKind::image, std::move(caption)};
  for (Index y = 0; y < image.height; y += scale) {
    FigureRow& row = figure.rows.emplace_back();
    for (Index x = 0; x < image.width; x += scale)
      row.values.emplace_back(brightness(image, x, y, scale));
  }
  return figure;
}

}  // namespace gpulab
