#pragma once

#include "lab_api/lab.hpp"

namespace gpulab::labs {

// Each launch leaves one value a block, which the next launch reduces, until one is left.
inline void launch_passes(Variant& v, const Kernel& kernel, Index block, Buffer<float> in,
                          Buffer<float> total, SharedBytes shared = {}) {
  for (Index blocks = 0; blocks != 1;) {
    blocks = ceil_div(in.size(), block);
    const auto out = blocks == 1 ? total : v.scratch<float>("partials", blocks);
    v.launch(kernel, blocks, block, shared, in, out, in.size());
    in = out;
  }
}

}  // namespace gpulab::labs
