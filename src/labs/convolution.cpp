#include <numeric>

#include "lab_api/attempt.hpp"
#include "lab_api/figures/pictures.hpp"

namespace gpulab::labs {
namespace {

// A bell curve blurs. What a blur takes away from a picture is its edges.
std::vector<float> weights_of(const std::string& filter, Index radius) {
  std::vector<float> weights;
  for (Index y = -radius; y <= radius; ++y) {
    for (Index x = -radius; x <= radius; ++x)
      weights.push_back(std::exp(-2.0F * (x * x + y * y) / (radius * radius)));
  }
  const float total = std::reduce(weights.begin(), weights.end());
  const float gain = filter == "edges" ? -6 : 1;
  for (float& weight : weights) weight *= gain / total;
  if (filter == "edges") weights[weights.size() / 2] -= gain;
  return weights;
}

Bounded filtered(const Image& image, std::span<const float> samples, std::span<const float> weights,
                 Index radius, Index i) {
  const Index x = i % image.width;
  const Index y = i / image.width % image.height;
  const auto* const plane = &samples[i - i % image.pixels()];
  double sum = 0;
  double squares = 0;
  for (Index dy = -radius, k = 0; dy <= radius; ++dy) {
    const auto* const row = plane + std::clamp<Index>(y + dy, 0, image.height - 1) * image.width;
    for (Index dx = -radius; dx <= radius; ++dx, ++k) {
      const double term = double{weights[k]} * row[std::clamp<Index>(x + dx, 0, image.width - 1)];
      sum += term;
      squares += term * term;
    }
  }
  return {sum, sum_tolerance(std::ssize(weights), std::sqrt(squares), sum)};
}

void show(const Image& before, const std::vector<float>& result,
          const std::optional<std::string>& file, Review& review) {
  Image after = before;
  std::ranges::transform(result, after.samples.begin(),
                         [](float x) { return std::min(std::abs(x) + 0.5F, 255.0F); });
  constexpr Index side = 30;
  review.draw(thumbnail("The result", after, side));
  review.draw(thumbnail("The middle, before", middle_of(before, side), side));
  review.draw(thumbnail("and after", middle_of(after, side), side));
  if (file) write_png(*file, after);
}

}  // namespace

void convolution(Lab& lab) {
  const auto file = lab.text("input");
  const auto image = std::make_shared<const Image>(
      file ? read_image(*file, Colour::keep) : test_card(lab.integer("cols"), lab.integer("rows")));
  const Index width = image->width;
  const Index height = image->height;
  const Index radius = lab.integer("radius");

  // Grain on the test card makes a wrong neighbour show in its flat parts too.
  const auto in = lab.input("in", std::ssize(image->samples), [=](const Draw& draw) {
    return image->samples[draw.index] + (file ? 0 : draw.between(0, 1));
  });
  const auto weights = lab.input("weights", weights_of(lab.choice("filter"), radius));
  const auto out = lab.output<float>("out", in.size(), [=](Index i) {
    return filtered(*image, in.host(), weights.host(), radius, i);
  });
  lab.work({.bytes = in.bytes() + out.bytes(), .flops = 2 * weights.size() * in.size()});
  lab.review([=, output = lab.text("output")](Review& review) {
    if (review.is_first()) show(*image, review.read(out), output, review);
  });

  const auto launch = [=](Variant& v, const Kernel& kernel, auto... buffers) {
    const Index tile = v.integer("tile");
    const Dim3 grid{ceil_div(width, tile), ceil_div(height, tile), image->channels};
    v.launch(kernel, grid, {tile, tile}, buffers..., width, height);
  };

  lab.variant("global", [=](Variant& v) {
    launch(v, v.kernel("convolve_global", radius), in, weights, out);
  });

  lab.variant("constant", [=](Variant& v) {
    const Kernel kernel = v.kernel("convolve_constant", radius);
    v.set_constant(kernel, "weights", weights);
    launch(v, kernel, in, out);
  });

  lab.variant("tiled", [=](Variant& v) {
    const Kernel kernel = v.kernel("convolve_tiled", radius, v.integer("tile"));
    v.set_constant(kernel, "weights", weights);
    launch(v, kernel, in, out);
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    attempt.launch(v, "convolve", attempt.grid_over({width, height}), in, weights, out, width,
                   height);
  });
}

}  // namespace gpulab::labs
