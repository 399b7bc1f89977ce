// For labs that work on images.
#pragma once

#include "results/figure.hpp"
#include "user_data/image.hpp"

namespace gpulab {

// A grey picture with sharp edges, curves and slopes, for when the user brings none.
Image test_card(Index width, Index height);

// The middle of `image`, at most `side` pixels each way.
Image middle_of(const Image& image, Index side);

// In grey, and shrunk if need be to at most `side` pixels each way.
Figure thumbnail(std::string caption, const Image& image, Index side);

}  // namespace gpulab
