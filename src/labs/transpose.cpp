#include "baselines/cublas.hpp"
#include "lab_api/attempt.hpp"

namespace gpulab::labs {
namespace {

struct Matrices {
  Buffer<float> in, out;
  Index rows, cols;
};

Dim3 naive_grid(const Matrices& m) { return {ceil_div(m.cols, 32), ceil_div(m.rows, 8)}; }

void launch_naive(Variant& v, const Matrices& m) {
  v.launch(v.kernel("transpose_naive"), naive_grid(m), {32, 8}, m.in, m.out, m.rows, m.cols);
}

void launch_tuned(Variant& v, const Matrices& m) {
  const auto [in, out, rows, cols] = m;
  const Index sms = v.gpu().sm_count;
  const Index narrow = std::min(rows, cols);
  if (narrow >= 32 && rows % 4 == 0 && cols % 4 == 0) {
    const Index tile = tiles(rows, cols, 64).count() < 2 * sms ? 32 : 64;
    v.chose("tiles of {0} x {0}, moved 16 bytes at a time", tile);
    return v.launch(v.kernel("transpose_tuned", tile), tiles(rows, cols, tile), {8, tile}, in, out,
                    rows, cols);
  }

  const bool is_small = rows * cols < 900 * sms;
  if (is_small && rows >= warp_size) {
    v.chose("one element per thread, with coalesced writes");
    return v.launch(v.kernel("transpose_small"), {ceil_div(rows, 32), ceil_div(cols, 8)}, {32, 8},
                    in, out, rows, cols);
  }
  if (is_small && naive_grid(m).count() < 8 * sms) {
    v.chose("the naive kernel: with so few rows, its writes share their sectors");
    v.use_source("transpose/naive.cu");
    return launch_naive(v, m);
  }

  // Small tiles spread better over the SMs, and large ones make longer runs for DRAM.
  const bool is_large = in.bytes() + out.bytes() > v.gpu().l2_bytes;
  const Index side = is_large ? 64 : 32;
  const Index threads = 8 * side;
  const Index across = narrow <= (is_large ? 2 * side : side) ? narrow : side;
  const Index along = std::max<Index>(1, side * side / across / warp_size) * warp_size;
  const auto [height, width] = rows <= cols ? std::pair{across, along} : std::pair{along, across};
  v.chose("tiles of {} x {}", height, width);
  v.launch(v.kernel("transpose_fitted", height, width, threads),
           ceil_div(rows, height) * ceil_div(cols, width), threads, in, out, rows, cols);
}

}  // namespace

void transpose(Lab& lab) {
  const Index rows = lab.integer("rows");
  const Index cols = lab.integer("cols");
  const auto in = lab.input("in", rows * cols, uniform(-1, 1));
  const auto out = lab.output<float>("out", rows * cols,
                                     [=](Index i) { return in[i % rows * cols + i / rows]; });
  lab.work({.bytes = in.bytes() + out.bytes()});

  lab.variant("naive", [=](Variant& v) { launch_naive(v, {in, out, rows, cols}); });

  lab.variant("tiled", [=](Variant& v) {
    const Index tile = v.integer("tile");
    const Kernel kernel = v.kernel("transpose_tiled", tile, v.flag("pad"));
    v.launch(kernel, tiles(cols, rows, tile), {tile, 8}, in, out, rows, cols);
  });

  lab.variant("tuned", [=](Variant& v) { launch_tuned(v, {in, out, rows, cols}); });

  lab.variant("cublas", [=](Variant& v) {
    v.call([=](Host& host) {
      baselines::transpose(in.span(), out.span(), rows, cols, host.stream());
    });
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    attempt.launch(v, "transpose", attempt.grid_over({cols, rows}), in, out, rows, cols);
  });
}

}  // namespace gpulab::labs
