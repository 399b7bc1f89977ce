#include <cuda_fp16.h>

#include <numeric>

#include "lab_api/attempt.hpp"

namespace gpulab::labs {
namespace {

struct Heads {
  Buffer<__half> q, k, v;
  Index n, dim;
  bool is_causal;
};

std::vector<float> widened(Buffer<__half> buffer) {
  std::vector<float> values(buffer.size());
  std::ranges::transform(buffer.host(), values.begin(), [](__half x) { return __half2float(x); });
  return values;
}

// A result is rounded to FP16, and a kernel for tensor cores rounds each weight too. Each costs at
// most 2^-11 of the sum of the terms' sizes. As much again is left for the arithmetic in FP32.
std::vector<Bounded> attention_of(const Heads& heads) {
  const std::vector<float> q = widened(heads.q), k = widened(heads.k), v = widened(heads.v);
  const Index n = heads.n, dim = heads.dim;
  std::vector<Bounded> out(q.size());
  parallel_for(std::ssize(q) / dim, 16, [&](Index begin, Index end) {
    for (Index query = begin; query < end; ++query) {
      const auto row = std::span(out).subspan(query * dim, dim);
      const Index first_key = query / n * n;
      double sum = 0;
      for (Index key = first_key; key < (heads.is_causal ? query + 1 : first_key + n); ++key) {
        const double dot =
            std::inner_product(&q[query * dim], &q[query * dim] + dim, &k[key * dim], 0.0);
        const double weight = std::exp(dot / std::sqrt(dim));
        sum += weight;
        for (Index d = 0; d < dim; ++d) {
          row[d].value += weight * v[key * dim + d];
          row[d].tolerance += weight * std::abs(v[key * dim + d]);
        }
      }
      for (Bounded& each : row)
        each = {each.value / sum, 3 * 0x1p-11 * each.tolerance / sum + 0x1p-24};
    }
  });
  return out;
}

}  // namespace

void attention(Lab& lab) {
  const Index n = lab.integer("n");
  const Index count = lab.integer("heads");
  const Index dim = lab.integer("dim");
  // Scores then differ enough for a few keys to matter most, as in a trained network.
  const auto matrix = [&](const std::string& name, float size) {
    return lab.input(name, count * n * dim,
                     [=](const Draw& d) { return __float2half(d.between(-size, size)); });
  };
  const Heads heads{matrix("q", 3), matrix("k", 3), matrix("v", 1), n, dim, lab.flag("causal")};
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

  lab.variant("fused", [=](Variant& v) {
    const Index queries = v.constant("queries_per_block");
    v.launch(v.kernel("attend_fused", dim), {ceil_div(n, queries), count}, queries * warp_size,
             heads.q, heads.k, heads.v, out, n, heads.is_causal);
  });

  lab.variant("tensor-cores", [=](Variant& v) {
    const auto [warps, tile] = v.constants("warps", "tile");
    v.launch(v.kernel("attend_on_tensor_cores", dim), {ceil_div(n, tile), count}, warps * warp_size,
             heads.q, heads.k, heads.v, out, n, heads.is_causal);
  });

  lab.exercise([=](Variant& v, const Attempt& attempt) {
    v.require(!heads.is_causal, "this exercise has no --causal");
    attempt.launch(v, "attend", attempt.grid_over(n), heads.q, heads.k, heads.v, out, n);
  });
}

}  // namespace gpulab::labs
