#include "baselines/cub.hpp"
#include "lab_api/attempt.hpp"
#include "user_data/image.hpp"

namespace gpulab::labs {
namespace {

using Byte = std::uint8_t;

constexpr Index bin_count = 256;

Buffer<Byte> bytes(Lab& lab) {
  if (const auto file = lab.text("input")) {
    return lab.input("in", read_image(*file, Colour::drop).samples);
  }
  const Index n = lab.integer("n");
  const std::string data = lab.choice("data");
  if (data == "constant") return lab.input("in", n, [](const Draw&) { return Byte{200}; });
  if (data == "uniform")
    return lab.input("in", n, [](const Draw& d) { return static_cast<Byte>(d.bits); });
  // Like a dark photograph: half of the values are in the first bin.
  return lab.input("in", n, [](const Draw& draw) {
    const float x = draw.between(0, 1);
    return static_cast<Byte>(256 * (x * x * x * x) * (x * x * x * x));
  });
}

std::vector<unsigned> tally(std::span<const Byte> values) {
  std::vector<unsigned> counts(bin_count);
  for (const Byte value : values) ++counts[value];
  return counts;
}

}  // namespace

void histogram(Lab& lab) {
  const auto in = bytes(lab);
  const Index n = in.size();
  const auto bins = lab.output<unsigned>("bins", bin_count, [=] { return tally(in.host()); });
  lab.work({.bytes = in.bytes()});
  lab.review([=](Review& review) {
    if (!review.is_first()) return;
    review.draw(Figure{
        FigureKind::bars, "How often each value occurs", {row_of("bin", review.read(bins))}});
  });

  lab.variant("global", [=](Variant& v) {
    const Index block = v.integer("block");
    v.clear(bins);
    v.launch(v.kernel("histogram_global"), ceil_div(n, block), block, in, bins, n);
  });

  // A block pays for setting up and merging its bins, so each thread should get many bytes.
  lab.variant("private", [=](Variant& v) {
    const Index block = v.integer("block");
    const Kernel kernel = v.kernel("histogram_private");
    v.clear(bins);
    v.launch(kernel, std::min(ceil_div(n, 16 * block), v.resident_blocks(kernel, block)), block, in,
             bins, n);
  });

  lab.variant("tuned", [=](Variant& v) {
    const Index block = v.constant("block_size");
    const Kernel kernel = v.kernel("histogram_tuned");
    const Index rounds = ceil_div(n, 16 * block);
    if (rounds <= 2) {
      v.chose("a single block");
      return v.launch(kernel, 1, block, in, bins, n);
    }
    // A second block on each SM is worth its bins only if it has many rounds to do.
    const Index sms = v.gpu().sm_count;
    const Index grid = std::min(rounds, rounds < 16 * sms ? sms : v.resident_blocks(kernel, block));
    v.clear(bins);
    v.launch(kernel, grid, block, in, bins, n);
    v.overlap();
  });

  lab.variant("cub", [=](Variant& v) {
    const auto scratch = v.scratch<std::byte>("scratch", baselines::histogram_scratch(n));
    v.call([=](Host& host) {
      baselines::histogram(in.span(), bins.span(), scratch.span(), host.stream());
    });
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    v.clear(bins);
    attempt.launch(v, "histogram", attempt.grid_over(n), in, bins, n);
  });
}

}  // namespace gpulab::labs
