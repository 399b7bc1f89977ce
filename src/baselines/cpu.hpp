// The CPU at its best: every core, and the widest vector instructions that it has.
#pragma once

#include <span>

#include "core/geometry.hpp"

namespace gpulab::baselines {

int cpu_threads();

// x = x * multiplier + 1, `steps` times for each element.
void multiply_add(std::span<const float> in, std::span<float> out, float multiplier, Index steps);

// x = x * x + constant, `steps` times. No second core can help with that.
float square_add(float x, float constant, Index steps);

}  // namespace gpulab::baselines
