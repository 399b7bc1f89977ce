// cuBLAS, for matrices that are stored by rows. All spans are in GPU memory.
#pragma once

#include <library_types.h>

#include <span>

#include "core/geometry.hpp"
#include "device/stream.hpp"

namespace gpulab::baselines {

// Throws a MachineError unless cuBLAS can be loaded. Needs no GPU.
void load_cublas();

void transpose(std::span<const float> in, std::span<float> out, Index rows, Index cols,
               Stream stream);

// C = A * B, where A is m x k and B is k x n. True FP32: no tensor cores.
void multiply(std::span<const float> a, std::span<const float> b, std::span<float> c, Index m,
              Index n, Index k, Stream stream);

// C = A * B on tensor cores, with FP32 sums. All are n x n. A is stored by rows and B by columns,
// as halves, `pitch` elements apart.
void multiply_halves(const void* a, const void* b, std::span<float> c, Index n, Index pitch,
                     Stream stream);

// Matrices of one shape, one after the other.
struct Batch {
  void* data;
  cudaDataType type;
  Index rows, cols, pitch;
  bool is_transposed = false;  // Only B may be.
};

// C = scale * A * B for each of `count` matrices, on tensor cores with FP32 sums.
void multiply_batch(const Batch& a, const Batch& b, const Batch& c, Index count, float scale,
                    Stream stream);

}  // namespace gpulab::baselines
