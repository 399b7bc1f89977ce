#include "hardware/occupancy.hpp"

#include <cuda_occupancy.h>

#include <algorithm>

#include "core/error.hpp"

namespace gpulab {

std::array<int, 4> block_limits(const GpuSpec& gpu, const BlockNeeds& needs) {
  cudaOccDeviceProp device;
  device.computeMajor = gpu.capability / 10;
  device.computeMinor = gpu.capability % 10;
  device.maxThreadsPerBlock = max_threads_per_block;
  device.maxThreadsPerMultiprocessor = gpu.max_threads_per_sm;
  device.regsPerBlock = registers_per_sm;
  device.regsPerMultiprocessor = registers_per_sm;
  device.warpSize = warp_size;
  device.sharedMemPerBlock = default_shared_per_block;
  device.sharedMemPerMultiprocessor = gpu.shared_per_sm;
  device.numSms = gpu.sm_count;
  device.sharedMemPerBlockOptin = gpu.max_shared_per_block;
  device.reservedSharedMemPerBlock = gpu.shared_per_sm - gpu.max_shared_per_block;

  cudaOccFuncAttributes kernel;
  kernel.maxThreadsPerBlock = max_threads_per_block;
  kernel.numRegs = static_cast<int>(needs.registers_per_thread);
  kernel.shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
  kernel.maxDynamicSharedSizeBytes = gpu.max_shared_per_block;
  kernel.numBlockBarriers = 1;

  const cudaOccDeviceState state;
  cudaOccResult result{};
  if (cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state,
                                              static_cast<int>(needs.threads),
                                              needs.shared_bytes) != CUDA_OCC_SUCCESS) {
    throw MachineError("gpulab was built with a CUDA toolkit older than {}; build it with a newer",
                       gpu.arch());
  }
  return {result.blockLimitWarps, result.blockLimitRegs, result.blockLimitSharedMem,
          result.blockLimitBlocks};
}

Occupancy calculate_occupancy(const GpuSpec& gpu, const BlockNeeds& needs) {
  const auto limits = block_limits(gpu, needs);
  const auto* const tightest = std::ranges::min_element(limits);
  return {.theoretical = resident_share(gpu, needs.threads, *tightest),
          .blocks_per_sm = *tightest,
          .limiter = static_cast<Limiter>(tightest - limits.begin())};
}

double resident_share(const GpuSpec& gpu, Index threads_per_block, int blocks_per_sm) {
  const Index warps = blocks_per_sm * ceil_div(threads_per_block, warp_size);
  return static_cast<double>(warps) / gpu.max_warps_per_sm();
}

}  // namespace gpulab
