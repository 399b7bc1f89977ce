#include "device/launch.hpp"

#include "core/error.hpp"

namespace gpulab {
namespace {

bool fits(Dim3 shape, Dim3 limit) {
  return shape.x <= limit.x && shape.y <= limit.y && shape.z <= limit.z;
}

}  // namespace

void require_block_fits(Dim3 block) {
  if (!fits(block, max_block) || block.count() > max_threads_per_block) {
    throw UsageError(
        "a block of {} threads is too large; a block can have at most {} threads, and at most {} "
        "in z",
        to_string(block), max_threads_per_block, max_block.z);
  }
}

void require_launchable(const GpuSpec& gpu, const LaunchShape& shape) {
  if (shape.grid.count() == 0 || shape.block.count() == 0) {
    throw UsageError("a grid of {} blocks of {} threads is empty; round the number of blocks up",
                     to_string(shape.grid), to_string(shape.block));
  }
  if (!fits(shape.grid, max_grid)) {
    throw UsageError("a grid of {} blocks is more than the {} that a launch can hold",
                     to_string(shape.grid), to_string(max_grid));
  }
  require_block_fits(shape.block);

  const BlockNeeds needs = shape.needs();
  const auto& tuning = shape.kernel.function().tuning;
  if (tuning.contains("maxntid") && needs.threads > tuning.at("maxntid").count()) {
    throw UsageError("a block of {} threads is more than the {} in the __launch_bounds__ of {}",
                     needs.threads, tuning.at("maxntid").count(), shape.kernel.name);
  }
  if (needs.shared_bytes > gpu.max_shared_per_block) {
    throw UsageError("{} bytes of shared memory are more than the {} that a block gets on the {}",
                     needs.shared_bytes, gpu.max_shared_per_block, gpu.name);
  }
  // The driver sets it aside for every thread that the GPU can hold.
  const Index local_bytes = shape.kernel.resources().stack_bytes;
  const Index most_local_bytes =
      std::min(max_local_bytes, gpu.memory_bytes / (Index{gpu.sm_count} * gpu.max_threads_per_sm));
  if (local_bytes > most_local_bytes) {
    throw UsageError(
        "{} needs {} bytes of local memory for each thread, but the {} allows {}; keep large "
        "arrays in global memory",
        shape.kernel.name, local_bytes, gpu.name, most_local_bytes);
  }
  if (calculate_occupancy(gpu, needs).blocks_per_sm == 0) {
    throw UsageError("{} threads of {} registers each need more than an SM's {} registers",
                     needs.threads, needs.registers_per_thread, registers_per_sm);
  }
}

}  // namespace gpulab
