// Attention on the CPU, with the error that a right kernel may have.
#pragma once

#include <cuda_fp16.h>

#include <numeric>

#include "lab_api/lab.hpp"

namespace gpulab::labs {

struct Heads {
  Buffer<__half> q, k, v;
  Index n, dim;
  bool is_causal;

  Index count() const { return q.size() / (n * dim); }
};

inline std::vector<float> widened(Buffer<__half> buffer) {
  std::vector<float> values(buffer.size());
  std::ranges::transform(buffer.host(), values.begin(), [](__half x) { return __half2float(x); });
  return values;
}

// One query's weighted sum of values, and of their sizes. The reference takes most of a large run,
// so its loops are written for the compiler to vectorise.
template <int Dim>
struct Attender {
  std::array<double, Dim> query{}, values{}, sizes{};
  double weights = 0;

  void add(const std::array<double, Dim>& key, const std::array<double, Dim>& value) {
    std::array<double, 8> dots{};
    for (int d = 0; d < Dim; d += 8) {
#pragma GCC unroll 8
      for (int i = 0; i < 8; ++i) dots[i] += query[d + i] * key[d + i];
    }
    const double weight = std::exp(std::reduce(dots.begin(), dots.end()) / std::sqrt(Dim));
    weights += weight;
    for (int d = 0; d < Dim; ++d) {
      values[d] += weight * value[d];
      sizes[d] += weight * std::abs(value[d]);
    }
  }

  // A result is rounded to FP16, and a kernel for tensor cores rounds each weight too. Each costs
  // at most 2^-11 of the sum of the terms' sizes. As much again is left for the arithmetic in FP32.
  Bounded result(int d) const {
    return {values[d] / weights, 3 * 0x1p-11 * sizes[d] / weights + 0x1p-24};
  }
};

template <int Dim>
std::vector<Bounded> attention_of(const Heads& heads) {
  const std::vector<float> q = widened(heads.q), k = widened(heads.k), v = widened(heads.v);
  const auto row_of = [](const std::vector<float>& matrix, Index row) {
    std::array<double, Dim> wide{};
    std::copy_n(&matrix[row * Dim], Dim, wide.begin());
    return wide;
  };
  constexpr Index together = 16;  // Queries that share each read of a key.
  const Index n = heads.n, groups = ceil_div(n, together);
  std::vector<Bounded> out(q.size());
  parallel_for(heads.count() * groups, 1, [&](Index begin, Index end) {
    for (Index group = begin; group < end; ++group) {
      const Index head = group / groups * n, first = head + group % groups * together;
      const Index last = std::min(first + together, head + n);
      std::vector<Attender<Dim>> each;
      for (Index query = first; query < last; ++query) each.push_back({row_of(q, query)});
      for (Index key = head; key < (heads.is_causal ? last : head + n); ++key) {
        const auto of_k = row_of(k, key), of_v = row_of(v, key);
        for (Index query = heads.is_causal ? std::max(first, key) : first; query < last; ++query)
          each[query - first].add(of_k, of_v);
      }
      for (Index i = first * Dim; i < last * Dim; ++i)
        out[i] = each[i / Dim - first].result(i % Dim);
    }
  });
  return out;
}

inline std::vector<Bounded> attention_of(const Heads& heads) {
  if (heads.dim == 32) return attention_of<32>(heads);
  return heads.dim == 64 ? attention_of<64>(heads) : attention_of<128>(heads);
}

}  // namespace gpulab::labs
