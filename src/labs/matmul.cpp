#include "baselines/cublas.hpp"
#include "core/text.hpp"
#include "lab_api/attempt.hpp"
#include "lab_api/references/matrix_product.hpp"
#include "labs/matmul_plan.hpp"

namespace gpulab::labs {
namespace {

struct Product {
  Buffer<float> a, b, c;
  Index m, n, k;
};

Index power_of_two_from(Index least) {
  return static_cast<Index>(std::bit_ceil<std::uint64_t>(least));
}

// `multiply` launches the kernel that leaves each slice's product in the buffer that it is given.
void in_slices(Variant& v, const Product& p, Index slices,
               const std::function<void(Buffer<float>)>& multiply) {
  if (slices == 1) return multiply(p.c);
  const auto products = v.scratch<float>("products", slices * p.c.size());
  multiply(products);
  v.use_source("matmul/add-slices.cu");
  const Index down = std::min<Index>(32, power_of_two_from(ceil_div(slices, 4)));
  const Index across = v.constant("adders") / down;
  v.launch(v.kernel("add_slices"), ceil_div(p.c.size(), 4 * across), {across, down}, products, p.c,
           p.c.size(), slices);
  v.overlap();
}

// As many slices as fill the GPU once, unless they would be too short to be worth it.
void launch_split_k(Variant& v, const Product& p) {
  const auto [tile, side, depth] = v.constants("tile", "side", "depth");
  const Kernel kernel = v.kernel("matmul_split_k");
  Dim3 grid = tiles(p.n, p.m, tile);
  const Index wanted = std::max<Index>(1, v.resident_blocks(kernel, {side, side}) / grid.count());
  const Index share = round_up(std::max(ceil_div(p.k, wanted), 8 * depth), depth);
  grid.z = ceil_div(p.k, share);
  v.chose("{} of k", counted(grid.z, "slice"));
  in_slices(v, p, grid.z, [&](Buffer<float> c) {
    v.launch(kernel, grid, {side, side}, p.a, p.b, c, p.m, p.n, p.k, share);
  });
}

// A row gets as many threads as it has work for, but no more than it takes to fill the GPU.
void launch_by_vector(Variant& v, const Product& p) {
  v.use_source("matmul/by-vector.cu");
  const Index sms = v.gpu().sm_count, each = v.constant("loads_in_flight");
  const Index wanted =
      std::min(ceil_div(p.k, each), ceil_div(sms * v.gpu().max_threads_per_sm, p.m));
  const Index threads = std::clamp<Index>(power_of_two_from(wanted), warp_size, 1024);
  const Index rows = threads == warp_size && p.m > 8 * sms ? 8 : 1;
  const Index slices =
      p.k > 4 * each * threads ? std::clamp<Index>(sms / p.m, 1, p.k / (each * threads)) : 1;
  v.chose("a kernel for a single column, with {} threads per row and {} of k", threads,
          counted(slices, "slice"));
  in_slices(v, p, slices, [&](Buffer<float> c) {
    v.launch(v.kernel("multiply_by_vector"), {ceil_div(p.m, rows), slices}, {threads, rows}, p.a,
             p.b, c, p.m, p.k);
  });
}

void launch_tuned(Variant& v, const Product& p) {
  if (p.n == 1 && p.k > 32) return launch_by_vector(v, p);
  const MatmulPlan plan = plan_matmul(p.m, p.n, p.k, v.gpu().sm_count);
  const MatmulTiling& t = plan.tiling;
  const std::string type = fmt::format("Tiling<{}, {}, {}, {}, {}, {}, {}>", t.down, t.across,
                                       t.patch_rows, t.patch_cols, t.teams, t.depth, t.stages);
  const Index width = p.n % 4 == 0 ? 4 : 1;  // A 16-byte copy must be aligned.
  const SharedBytes memory{t.teams * v.constant("sizeof(" + type + "::Memory)")};
  Dim3 grid = t.grid(p.m, p.n);
  grid.z = plan.slices;
  v.chose("tiles of {} x {}, {} x {} elements per thread, {} per block and {} of k", t.rows(),
          t.cols(), t.patch_rows, t.patch_cols, counted(t.teams, "team"),
          counted(plan.slices, "slice"));
  in_slices(v, p, plan.slices, [&](Buffer<float> c) {
    v.launch(v.kernel("matmul_tuned", type, width), grid, {t.threads(), t.teams}, memory, p.a, p.b,
             c, p.m, p.n, p.k, plan.share);
  });
}

}  // namespace

void matmul(Lab& lab) {
  const Index m = lab.integer("m");
  const Index n = lab.integer("n");
  const Index k = lab.integer("k");
  const auto a = lab.input("a", m * k, summands);
  const auto b = lab.input("b", k * n, summands);
  const auto c = lab.output<float>("c", m * n, product_of(a, b, {m, n, k}));
  lab.add_exact_trial();
  lab.work({.bytes = a.bytes() + b.bytes() + c.bytes(), .flops = 2 * m * n * k});

  const auto launch = [=](Variant& v, const Kernel& kernel, Dim3 grid, Dim3 block) {
    v.launch(kernel, grid, block, a, b, c, m, n, k);
  };

  lab.variant("naive", [=](Variant& v) {
    launch(v, v.kernel("matmul_naive"), {ceil_div(m, 32), ceil_div(n, 8)}, {32, 8});
  });

  lab.variant("coalesced", [=](Variant& v) {
    launch(v, v.kernel("matmul_coalesced"), {ceil_div(n, 32), ceil_div(m, 8)}, {32, 8});
  });

  lab.variant("tiled", [=](Variant& v) {
    const Index tile = v.integer("tile");
    launch(v, v.kernel("matmul_tiled", tile), tiles(n, m, tile), {tile, tile});
  });

  const auto launch_patches = [=](Variant& v, const std::string& kernel) {
    const auto [tile, side] = v.constants("tile", "side");
    launch(v, v.kernel(kernel), tiles(n, m, tile), {side, side});
  };
  lab.variant("register-blocked",
              [=](Variant& v) { launch_patches(v, "matmul_register_blocked"); });
  lab.variant("vectorised", [=](Variant& v) { launch_patches(v, "matmul_vectorised"); });
  lab.variant("split-k", [=](Variant& v) { launch_split_k(v, {a, b, c, m, n, k}); });
  lab.variant("tuned", [=](Variant& v) { launch_tuned(v, {a, b, c, m, n, k}); });
  lab.variant("cublas", [=](Variant& v) {
    v.call([=](Host& host) {
      baselines::multiply(a.span(), b.span(), c.span(), m, n, k, host.stream());
    });
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    attempt.launch(v, "matmul", attempt.grid_over({n, m}), a, b, c, m, n, k);
  });
}

}  // namespace gpulab::labs
