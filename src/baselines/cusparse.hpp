// cuSPARSE. All spans are in GPU memory.
#pragma once

#include <functional>
#include <span>

#include "core/geometry.hpp"
#include "device/stream.hpp"

namespace gpulab::baselines {

// Throws a MachineError unless cuSPARSE can be loaded. Needs no GPU.
void load_cusparse();

// A matrix in both formats, CSR and COO.
struct SparseArrays {
  std::span<const unsigned> starts, rows, columns;
  std::span<const float> values;
};

// Preprocesses the matrix for each of cuSPARSE's algorithms, and times them. The result queues
// y = A * x on the stream, with the fastest.
std::function<void()> fastest_product(const SparseArrays& a, std::span<const float> x,
                                      std::span<float> y, Stream stream);

}  // namespace gpulab::baselines
