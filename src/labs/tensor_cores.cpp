#include <cuda_fp16.h>

#include "baselines/cublas.hpp"
#include "core/text.hpp"
#include "lab_api/lab.hpp"
#include "lab_api/references/matrix_product.hpp"

namespace gpulab::labs {
namespace {

// The n rows of A, or the n columns of B. Zeros pad each to `pitch`, so that each starts a line of
// cache.
Buffer<__half> factor(Lab& lab, const std::string& name, Index n, Index pitch) {
  return lab.input(name, n * pitch, [=](const Draw& draw) {
    return __float2half(draw.index % pitch < n ? summands(draw) : 0);
  });
}

Factors as_floats(Buffer<__half> a, Buffer<__half> b, Index n, Index pitch) {
  Factors factors{std::vector<float>(n * n), std::vector<float>(n * n)};
  parallel_for(n, 64, [&](Index begin, Index end) {
    for (Index line = begin; line < end; ++line) {
      for (Index k = 0; k < n; ++k) {
        factors.a[line * n + k] = __half2float(a[line * pitch + k]);
        factors.b[k * n + line] = __half2float(b[line * pitch + k]);
      }
    }
  });
  return factors;
}

struct Operands {
  Buffer<__half> a, b;
  Buffer<float> c;
  Index n, pitch;
};

void launch_wmma(Variant& v, const Operands& o, const std::string& sum) {
  const auto [tile, warps] = v.constants("tile", "warps");
  v.launch(v.kernel("multiply_wmma", sum), tiles(o.n, o.n, tile), warps * warp_size, o.a, o.b, o.c,
           o.n, o.pitch);
}

void launch_mma(Variant& v, const Operands& o) {
  const auto [tile, threads, ring_bytes] = v.constants("tile", "threads", "stages * sizeof(Stage)");
  v.launch(v.kernel("multiply_mma"), tiles(o.n, o.n, tile), threads, SharedBytes{ring_bytes}, o.a,
           o.b, o.c, o.n, o.pitch);
}

// A tile of C on Hopper.
struct Tile {
  Index rows, cols;

  Dim3 grid(Index n) const { return {ceil_div(n, cols), ceil_div(n, rows)}; }
};

// The type in ring.cuh, with as many stages as there is room and use for.
std::string ring_for(Variant& v, Tile tile, Index n, Index other_bytes) {
  const auto ring = [&](Index length) {
    return fmt::format("Ring<{}, {}, {}>", tile.rows / 64, tile.cols, length);
  };
  const auto [stage_bytes, depth] = v.constants(ring(1) + "::bytes", ring(1) + "::depth");
  return ring(std::min(
      {(v.gpu().max_shared_per_block - other_bytes) / stage_bytes, ceil_div(n, depth), Index{8}}));
}

template <class T>
CUtensorMap tensor_map(Host& host, Buffer<T> matrix, Index n, Index pitch, Index box_rows) {
  return host.tensor_map({matrix.data(), sizeof(T), n, n, pitch, static_cast<unsigned>(box_rows)});
}

// `output` makes the kernel's argument for C. Maps hold addresses, so they are made at each launch.
void launch_with_maps(Variant& v, const Operands& o, Tile tile, const LaunchShape& shape,
                      const auto& output) {
  v.declare(shape.kernel, shape.grid, shape.block, {shape.dynamic_shared_bytes});
  v.call([=](Host& host) {
    host.launch(host.stream(), shape, tensor_map(host, o.a, o.n, o.pitch, tile.rows),
                tensor_map(host, o.b, o.n, o.pitch, tile.cols), output(host),
                static_cast<int>(o.n));
  });
}

void launch_wgmma(Variant& v, const Operands& o, Tile tile) {
  const std::string ring = ring_for(v, tile, o.n, 0);
  const auto [threads, bytes] = v.constants(ring + "::threads", ring + "::bytes");
  launch_with_maps(v, o, tile, {v.kernel("multiply_wgmma", ring), tile.grid(o.n), threads, bytes},
                   [=](Host&) { return o.c.data(); });
}

// In a step of 64 through k, a tile takes about rows * cols / 64 cycles to multiply, and rows +
// cols to load. The busiest SM does that for each of its rounds of tiles.
Tile best_tile(Index n, Index sms) {
  const auto rounds = [&](Tile tile) { return ceil_div(tile.grid(n).count(), sms); };
  std::vector<Tile> tiles;
  for (Index cols = 32; cols <= 256; cols += 32) {
    tiles.insert(tiles.end(), {{64, cols}, {128, cols}});
    // A third warpgroup leaves few registers and stages, which tells in a long run.
    if (cols <= 192 && rounds({192, cols}) == 1) tiles.push_back({192, cols});
  }
  return std::ranges::min(
      tiles, {}, [&](Tile t) { return rounds(t) * (t.rows * t.cols / 64 + t.rows + t.cols); });
}

void launch_tuned(Variant& v, const Operands& o) {
  const Tile tile = best_tile(o.n, v.gpu().sm_count);
  const Index count = tile.grid(o.n).count(), rounds = ceil_div(count, v.gpu().sm_count);
  // With one small tile for each block, there is nothing for the stores to overlap.
  if (rounds == 1 && tile.rows * tile.cols <= Index{128} * 160) {
    v.chose("the kernel of wgmma, with tiles of {} x {}", tile.rows, tile.cols);
    v.use_source("tensor-cores/wgmma.cu");
    return launch_wgmma(v, o, tile);
  }

  v.chose("tiles of {} x {}, in {}", tile.rows, tile.cols, counted(rounds, "round"));
  const auto [box_rows, box_bytes] =
      v.constants("box_rows", fmt::format("boxes_bytes<Ring<{}, 32, 1>>", tile.rows / 64));
  const std::string ring = ring_for(v, tile, o.n, box_bytes);
  const auto [threads, ring_bytes] = v.constants(ring + "::threads", ring + "::bytes");
  const bool is_aligned = o.n % 4 == 0;
  // Use no more blocks than the same rounds need.
  const LaunchShape shape{v.kernel("multiply_tuned", ring, is_aligned ? "TensorMap" : "float*"),
                          ceil_div(count, rounds), threads, box_bytes + ring_bytes};
  if (!is_aligned) return launch_with_maps(v, o, tile, shape, [=](Host&) { return o.c.data(); });
  launch_with_maps(v, o, tile, shape, [=, rows = box_rows](Host& host) {
    return tensor_map(host, o.c, o.n, o.n, rows);
  });
}

}  // namespace

void tensor_cores(Lab& lab) {
  const Index n = lab.integer("n");
  const Index pitch = round_up(n, 64);
  const auto a = factor(lab, "a", n, pitch);
  const auto b = factor(lab, "b", n, pitch);
  lab.add_exact_trial();
  lab.work({.flops = 2 * n * n * n, .has_peak = false});
  lab.review([](Review& review) {
    if (const auto& check = review.result().evidence.check)
      review.metric("max_error", check->max_error, "absolute");
  });

  // docs/measuring.md derives how much more than FP32 each kind of sum may round.
  const auto product = [=](double coarseness) {
    return shared_reference(
        product_of([=] { return as_floats(a, b, n, pitch); }, {n, n, n}, coarseness));
  };
  const auto in_fp32 = product(1 + std::sqrt(n) / 16);
  const auto in_fp16 = product(0x1p13 * std::sqrt(ceil_div(n, 16)) / std::sqrt(n));
  const auto operands = [=](Variant& v, const Reference<float>& reference) {
    return Operands{a, b, v.output<float>("c", n * n, reference), n, pitch};
  };

  lab.variant("wmma", [=](Variant& v) { launch_wmma(v, operands(v, in_fp32), "float"); });
  lab.variant("wmma-fp16", [=](Variant& v) { launch_wmma(v, operands(v, in_fp16), "__half"); });
  lab.variant("mma", [=](Variant& v) { launch_mma(v, operands(v, in_fp32)); });

  lab.variant("wgmma", [=](Variant& v) {
    v.require(v.gpu().capability == 90, "only Hopper has wgmma");
    launch_wgmma(v, operands(v, in_fp32), {128, 256});
  });

  lab.variant("tuned", [=](Variant& v) {
    if (v.gpu().capability == 90) return launch_tuned(v, operands(v, in_fp32));
    v.review([](Review& review) {
      review.note("only Hopper has wgmma, so this is the best earlier variant");
    });
    const bool has_mma = v.gpu().capability >= 80;
    v.use_source(has_mma ? "tensor-cores/mma.cu" : "tensor-cores/wmma.cu");
    has_mma ? launch_mma(v, operands(v, in_fp32)) : launch_wmma(v, operands(v, in_fp32), "float");
  });

  lab.variant("cublas", [=](Variant& v) {
    v.call([=, out = operands(v, in_fp32).c](Host& host) {
      baselines::multiply_halves(a.data(), b.data(), out.span(), n, pitch, host.stream());
    });
  });
}

}  // namespace gpulab::labs
