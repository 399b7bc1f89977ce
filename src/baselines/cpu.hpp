// The CPU at its best: every core, and the widest vector instructions that it has.
#pragma once

#include <span>

#include "core/geometry.hpp"

namespace gpulab::baselines {

int cpu_threads();

// x = x * multiplier + 1, `steps` times for each element.
void multiply_add(std::span<const float> in, std::span<float> out, float multiplier, Index steps);

// Marsaglia's random number generator, after `steps` steps. Each needs the one before.
float xorshift(float seed, Index steps);

}  // namespace gpulab::baselines
