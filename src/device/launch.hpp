#pragma once

#include <cstddef>
#include <vector>

#include "compiler/program.hpp"
#include "hardware/occupancy.hpp"

namespace gpulab {

// What stands between <<< and >>>, with the kernel.
struct LaunchShape {
  Kernel kernel;
  Dim3 grid;
  Dim3 block;
  Index dynamic_shared_bytes = 0;
  bool starts_early = false;  // As kernels/common/overlap.cuh explains.

  BlockNeeds needs() const {
    return {block.count(), kernel.resources().registers,
            kernel.resources().shared_bytes + dynamic_shared_bytes};
  }
};

// The bytes of each of a kernel's arguments.
using PackedArguments = std::vector<std::vector<std::byte>>;

// They throw a UsageError that says which limit of the GPU or the kernel the shape exceeds.
void require_block_fits(Dim3 block);
void require_launchable(const GpuSpec& gpu, const LaunchShape& shape);

}  // namespace gpulab
