// The host's side of Hopper's TMA: a description of a matrix, and of the boxes to copy out of it.
#pragma once

#include <cuda.h>

#include <array>

#include "core/error.hpp"
#include "core/geometry.hpp"
#include "device/cuda/runtime.hpp"

namespace gpulab::labs {

// For an n x n matrix of halves with rows `pitch` apart. A box has rows of 128 bytes, swizzled.
inline CUtensorMap tensor_map(void* matrix, Index n, Index pitch, unsigned box_rows) {
  // The function is the driver's, which gpulab does not link.
  void* encode = nullptr;
  cuda::check(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encode, 12000,
                                               cudaEnableDefault));

  const auto side = static_cast<cuuint64_t>(n);
  const auto row_bytes = static_cast<cuuint64_t>(2 * pitch);
  const std::array size{side, side};
  const std::array box{64U, box_rows};
  const std::array steps{1U, 1U};
  CUtensorMap map{};
  const CUresult status = reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(encode)(
      &map, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, 2, matrix, size.data(), &row_bytes, box.data(),
      steps.data(), CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B,
      CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (status != CUDA_SUCCESS) {
    throw MachineError("cuTensorMapEncodeTiled failed with status {}", static_cast<int>(status));
  }
  return map;
}

}  // namespace gpulab::labs
