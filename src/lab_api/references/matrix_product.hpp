#pragma once

#include "lab_api/buffer.hpp"

namespace gpulab {

// A is m x k, B is k x n and their product m x n, all stored by rows.
struct ProductShape {
  Index m, n, k;
};

inline constexpr Index default_full_work = Index{1} << 30;

struct Factors {
  std::vector<float> a, b;
};

// Checks a matrix product in a few seconds at any size. Up to `max_full_work` multiply-adds it
// computes every element. Above that, it computes samples, and covers the rest by comparing C * r
// with A * (B * r) for random vectors r.
Reference<float> product_of(Buffer<float> a, Buffer<float> b, ProductShape shape,
                            Index max_full_work = default_full_work);

// For factors that are stored in another way, and sums that round `coarseness` times as much as
// FP32 does.
Reference<float> product_of(std::function<Factors()> factors, ProductShape shape, double coarseness,
                            Index max_full_work = default_full_work);

}  // namespace gpulab
