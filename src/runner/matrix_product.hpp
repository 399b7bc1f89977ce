#pragma once

#include "runner/buffer.hpp"

namespace gpulab {

// A is m x k, B is k x n and their product m x n, all stored by rows.
struct ProductShape {
  Index m, n, k;
};

// Checks a matrix product in a few seconds at any size. Up to `max_full_work` multiply-adds it
// computes every element. Above that, it computes samples, and covers the rest by comparing C * r
// with A * (B * r) for random vectors r.
Reference<float> product_of(Buffer<float> a, Buffer<float> b, ProductShape shape,
                            Index max_full_work = Index{1} << 30);

}  // namespace gpulab
