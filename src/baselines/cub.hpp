// CUB's algorithms, each through its best ordinary call. All spans are in GPU memory. Only
// add and reduce take 2^31 elements or more.
#pragma once

#include <cstddef>
#include <span>

#include "core/geometry.hpp"
#include "device/stream.hpp"

namespace gpulab::baselines {

void add(std::span<const float> a, std::span<const float> b, std::span<float> sum, Stream stream);

enum class Reduction { sum, min, max };

Index reduce_scratch(Reduction kind, Index n);
void reduce(Reduction kind, std::span<const float> in, std::span<float> total,
            std::span<std::byte> scratch, Stream stream);

// Counts each of the 256 values of a byte.
Index histogram_scratch(Index n);
void histogram(std::span<const std::uint8_t> in, std::span<unsigned> bins,
               std::span<std::byte> scratch, Stream stream);

Index exclusive_sum_scratch(Index n);
void exclusive_sum(std::span<const unsigned> in, std::span<unsigned> out,
                   std::span<std::byte> scratch, Stream stream);

// Keeps, in order, the values that are below `limit`.
Index select_scratch(Index n);
void select(std::span<const float> in, float limit, std::span<float> kept,
            std::span<unsigned> count, std::span<std::byte> scratch, Stream stream);

Index sort_scratch(Index n);
void sort(std::span<const unsigned> in, std::span<unsigned> out, std::span<std::byte> scratch,
          Stream stream);

}  // namespace gpulab::baselines
