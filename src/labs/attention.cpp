#include "baselines/cublas.hpp"
#include "lab_api/attempt.hpp"
#include "labs/attention_reference.hpp"

namespace gpulab::labs {
namespace {

void launch_fused(Variant& v, const Heads& h, Buffer<__half> out) {
  const Index queries = v.constant("queries_per_block");
  v.launch(v.kernel("attend_fused", h.dim), {ceil_div(h.n, queries), h.count()},
           queries * warp_size, h.q, h.k, h.v, out, h.n, h.is_causal);
}

void launch_on_tensor_cores(Variant& v, const Heads& h, Buffer<__half> out) {
  const auto [warps, tile] = v.constants("warps", "tile");
  v.launch(v.kernel("attend_on_tensor_cores", h.dim), {ceil_div(h.n, tile), h.count()},
           warps * warp_size, h.q, h.k, h.v, out, h.n, h.is_causal);
}

void launch_tuned(Variant& v, const Heads& h, Buffer<__half> out) {
  // Two warpgroups hide each other's softmax, but one is better where SMs would be left idle.
  const Index consumers = ceil_div(h.n, 64) * h.count() <= v.gpu().sm_count ? 1 : 2;
  const std::string layout = fmt::format("Layout<{}, {}>", h.dim, consumers);
  const auto sizes =
      v.constants(layout + "::queries", "keys", layout + "::threads", layout + "::bytes");
  const auto [queries, keys, threads, bytes] = sizes;
  v.chose("{} queries for each block", queries);
  const LaunchShape shape{
      v.kernel("attend_tuned", layout), {ceil_div(h.n, queries), h.count()}, threads, bytes};
  v.declare(shape.kernel, shape.grid, shape.block, {bytes});
  v.call([=, queries = queries, keys = keys](Host& host) {
    const auto map = [&](Buffer<__half> matrix, Index box_rows) {
      return host.tensor_map({matrix.data(), sizeof(__half), h.count() * h.n, h.dim, h.dim,
                              static_cast<unsigned>(box_rows)});
    };
    host.launch(host.stream(), shape, map(h.q, queries), map(h.k, keys), map(h.v, keys), out.data(),
                static_cast<int>(h.n), h.is_causal);
  });
}

void call_cublas(Variant& v, const Heads& h, Buffer<__half> out) {
  const Index pitch = round_up(h.n, 8);  // cuBLAS is fastest on rows that are aligned to 16 bytes.
  const auto scores = v.scratch<float>("scores", h.count() * h.n * pitch);
  const auto weights = v.scratch<__half>("weights", scores.size());
  const auto vectors = [=](Buffer<__half> matrix, bool is_transposed = false) {
    return baselines::Batch{matrix.data(), CUDA_R_16F, h.n, h.dim, h.dim, is_transposed};
  };
  v.call([=](Host& host) {
    baselines::multiply_batch(vectors(h.q), vectors(h.k, true),
                              {scores.data(), CUDA_R_32F, h.n, h.n, pitch}, h.count(),
                              1 / std::sqrt(static_cast<float>(h.dim)), host.stream());
  });
  v.use_source("attention/weights.cu");
  v.launch(v.kernel("weights_of_scores"), {h.n, h.count()},
           std::min<Index>(round_up(ceil_div(h.n, 16), warp_size), 1024), scores, weights, h.n,
           pitch, h.is_causal);
  v.call([=](Host& host) {
    baselines::multiply_batch({weights.data(), CUDA_R_16F, h.n, h.n, pitch}, vectors(h.v),
                              vectors(out), h.count(), 1, host.stream());
  });
}

}  // namespace

void attention(Lab& lab) {
  const Index n = lab.integer("n");
  const Index count = lab.integer("heads");
  const Index dim = lab.integer("dim");
  // Scores differ enough for a few keys to matter most, as in a trained network. The first numbers
  // of q and k also move all of a query's scores by up to 96, so a kernel needs their maximum.
  const float root = std::sqrt(static_cast<float>(dim));
  const auto matrix = [&](const std::string& name, float size, float first_size, float first_mean) {
    return lab.input(name, count * n * dim, [=](const Draw& d) {
      const float x = d.between(-1.0F, 1.0F);
      return __float2half(d.index % dim == 0 ? first_mean + first_size * x : size * x);
    });
  };
  const Heads heads{
      matrix("q", 3, 3 * root, 0), matrix("k", 3, 3 / root, 32), matrix("v", 1, 1, 0), n, dim,
      lab.flag("causal")};
  const auto out = lab.output<__half>("out", heads.q.size(), [=] { return attention_of(heads); });
  lab.work(
      {.flops = count * dim * (heads.is_causal ? 2 * n * (n + 1) : 4 * n * n), .has_peak = false});

  lab.variant("scores", [=](Variant& v) {
    const auto scores = v.scratch<float>("scores", count * n * n);
    const Dim3 grid(n, count);
    v.launch(v.kernel("all_scores", dim), grid, 128, heads.q, heads.k, scores, n, heads.is_causal);
    v.launch(v.kernel("softmax_of_scores"), grid, 128, scores, n);
    v.launch(v.kernel("weighted_values", dim), grid, dim, scores, heads.v, out, n);
  });

  lab.variant("fused", [=](Variant& v) { launch_fused(v, heads, out); });
  lab.variant("tensor-cores", [=](Variant& v) { launch_on_tensor_cores(v, heads, out); });

  lab.variant("tuned", [=](Variant& v) {
    if (v.gpu().capability == 90) return launch_tuned(v, heads, out);
    v.chose("the best earlier variant, as only Hopper has wgmma");
    const bool has_mma = v.gpu().capability >= 80;
    v.use_source(has_mma ? "attention/tensor-cores.cu" : "attention/fused.cu");
    has_mma ? launch_on_tensor_cores(v, heads, out) : launch_fused(v, heads, out);
  });

  lab.variant("cublas", [=](Variant& v) { call_cublas(v, heads, out); });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    v.require(!heads.is_causal, "this exercise has no --causal");
    attempt.launch(v, "attend", attempt.grid_over(n), heads.q, heads.k, heads.v, out, n);
  });
}

}  // namespace gpulab::labs
