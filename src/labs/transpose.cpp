#include "baselines/cublas.hpp"
#include "lab_api/attempt.hpp"

namespace gpulab::labs {

void transpose(Lab& lab) {
  const Index rows = lab.integer("rows");
  const Index cols = lab.integer("cols");
  const auto in = lab.input("in", rows * cols, uniform(-1, 1));
  const auto out = lab.output<float>("out", rows * cols,
                                     [=](Index i) { return in[i % rows * cols + i / rows]; });
  lab.work({.bytes = in.bytes() + out.bytes()});

  lab.variant("naive", [=](Variant& v) {
    const Dim3 grid{ceil_div(cols, 32), ceil_div(rows, 8)};
    v.launch(v.kernel("transpose_naive"), grid, {32, 8}, in, out, rows, cols);
  });

  lab.variant("tiled", [=](Variant& v) {
    const Index tile = v.integer("tile");
    const Kernel kernel = v.kernel("transpose_tiled", tile, v.flag("pad"));
    v.launch(kernel, tiles(cols, rows, tile), {tile, 8}, in, out, rows, cols);
  });

  lab.variant("tuned", [=](Variant& v) {
    const auto [tile, threads, quads_across] = v.constants("tile_size", "threads", "half / 4");
    const bool is_aligned = rows % 4 == 0 && cols % 4 == 0;
    const Index across = is_aligned ? quads_across : tile;
    v.launch(v.kernel(is_aligned ? "transpose_tuned" : "transpose_unaligned"),
             tiles(rows, cols, tile), {across, threads / across}, in, out, rows, cols);
  });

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
