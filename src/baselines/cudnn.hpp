// cuDNN. All spans are in GPU memory.
#pragma once

#include <span>

#include "core/geometry.hpp"
#include "device/stream.hpp"

namespace gpulab::baselines {

// Throws a MachineError unless cuDNN can be loaded. Needs no GPU.
void load_cudnn();

// Of each row. There must be fewer than 2^31 values.
void softmax(std::span<const float> in, std::span<float> out, Index cols, Stream stream);

}  // namespace gpulab::baselines
