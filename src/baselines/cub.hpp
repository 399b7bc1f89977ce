// CUB's algorithms, each through its best ordinary call. All spans are in GPU memory.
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

}  // namespace gpulab::baselines
