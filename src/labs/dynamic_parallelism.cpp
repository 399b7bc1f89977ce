#include <future>
#include <utility>

#include "lab_api/figures/pictures.hpp"
#include "lab_api/lab.hpp"

namespace gpulab::labs {
namespace {

// At most 8 x 8 x (1 + 4 x 4) launches, which is within the 2048 that a GPU can have pending.
constexpr Index first_squares = 8;

constexpr Index splits = 2;

using Dwells = std::vector<unsigned>;

Dwells mandelbrot(Index n, float pixel, Index limit) {
  Dwells dwells(n * n);
  parallel_for(n * n, 1 << 12, [&](Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
      const Dim3 at = Dim3(n, n).at(i);
      const float cx = static_cast<float>(at.x) * pixel - 1.75F;
      const float cy = static_cast<float>(at.y) * pixel - 1.125F;
      float zx = cx;
      float zy = cy;
      for (dwells[i] = 1; dwells[i] < limit && zx * zx + zy * zy <= 4; ++dwells[i]) {
        zy = 2 * std::exchange(zx, zx * zx - zy * zy + cx) * zy + cy;
      }
    }
  });
  return dwells;
}

// A filament can slip between two pixels of a border, so the subdivided picture differs a little
// from the true one. It is checked exactly, against the same subdivision done here.
void fill_plain_squares(Dwells& dwells, Index n, Index side) {
  for (Index top = 0; top < n; top += side) {
    for (Index left = 0; left < n; left += side) {
      const Index width = std::min(side, n - left);
      const Index last = std::min(top + side, n) - 1;
      const auto row = [&](Index y) { return std::span(dwells).subspan(y * n + left, width); };
      const unsigned corner = row(top).front();
      bool is_plain =
          std::ranges::count(row(top), corner) + std::ranges::count(row(last), corner) == 2 * width;
      for (Index y = top; y <= last && is_plain; ++y)
        is_plain = row(y).front() == corner && row(y).back() == corner;
      for (Index y = top; y <= last && is_plain; ++y) std::ranges::fill(row(y), corner);
    }
  }
}

Image shaded(const Dwells& dwells, Index n, Index limit) {
  Image image{n, n, 1, std::vector<std::uint8_t>(dwells.size())};
  std::ranges::transform(dwells, image.samples.begin(), [=](unsigned dwell) {
    return dwell == limit ? 0 : std::min(255.0, 48 * std::log2(1.0 + dwell));
  });
  return image;
}

}  // namespace

void dynamic_parallelism(Lab& lab) {
  const Index n = lab.integer("n");
  const Index limit = lab.integer("work");
  const float pixel = 2.25F / static_cast<float>(n);
  const auto truth = std::async(std::launch::deferred, mandelbrot, n, pixel, limit).share();

  const auto picture = [=, file = lab.text("output")](Variant& v, const auto& expected) {
    const auto dwells = v.output<unsigned>("dwells", n * n, expected);
    v.review([=](Review& review) {
      const Dwells drawn = review.read(dwells);
      Index wrong = 0;
      for (Index i = 0; i < n * n; ++i) wrong += drawn[i] != truth.get()[i] ? 1 : 0;
      review.count("missed_pixels", wrong);
      if (!review.is_first()) return;
      const Image image = shaded(drawn, n, limit);
      review.draw(thumbnail("The Mandelbrot set", image, 60));
      if (file) write_png(*file, image);
    });
    return dwells;
  };

  lab.variant("per-pixel", [=](Variant& v) {
    v.launch(v.kernel("per_pixel"), {ceil_div(n, 8), ceil_div(n, 16)}, {8, 16},
             picture(v, [=] { return truth.get(); }), n, pixel, limit);
  });

  lab.variant("subdivided", [=](Variant& v) {
    const Index split = v.constant("split");
    const Index square = round_up(ceil_div(n, first_squares), split * split);
    const auto expected = [=] {
      Dwells dwells = truth.get();
      for (Index level = 0, side = square; level <= splits; ++level, side /= split) {
        fill_plain_squares(dwells, n, side);
      }
      return dwells;
    };
    v.launch(v.kernel("subdivide"), tiles(n, n, square), 256, picture(v, expected), n, pixel, limit,
             0, 0, square, splits);
  });
}

}  // namespace gpulab::labs
