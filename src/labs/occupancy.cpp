#include "lab_api/figures/curves.hpp"
#include "lab_api/lab.hpp"

namespace gpulab::labs {

void occupancy(Lab& lab) {
  const Index quads = lab.integer("n");
  const auto in = lab.input("in", 4 * quads, uniform(1, 2));
  const auto out = lab.output<float>("out", in.size(), [=](Index i) { return in[i]; });
  lab.work({.bytes = in.bytes() + out.bytes()});

  lab.variant("copy", [=](Variant& v) {
    const Index warps = v.integer("warps");
    const Index blocks_per_sm = ceil_div(warps, 32);
    const Index block = warps / blocks_per_sm * warp_size;
    const Index grid = blocks_per_sm * v.gpu().sm_count;
    // Shared memory that is never used, and leaves an SM no room for a second block.
    const SharedBytes ballast{blocks_per_sm == 1 ? v.gpu().shared_per_sm / 2 + 1024 : 0};
    const Kernel kernel = v.kernel("copy", v.integer("loads"));
    v.require(v.resident_blocks(kernel, block, ballast) >= grid,
              fmt::format("an SM cannot hold so many --warps of {} registers per thread",
                          kernel.resources().registers));
    v.launch(kernel, grid, block, ballast, in, out, quads);
    v.review([=, bytes = warps * warp_size * v.integer("loads") * 16](Review& review) {
      review.metric("in_flight", static_cast<double>(bytes) / 1024, "KiB/SM");
    });
  });

  lab.summarise([](std::span<const Result> rows) {
    Curves curves;
    for (const Result& row : rows) {
      curves.add(fmt::format("loads={}", row.integer("loads")),
                 static_cast<double>(row.integer("warps")), row.rate());
    }
    return curves.figure("GB/s against the warps on an SM", "warps");
  });
}

}  // namespace gpulab::labs
