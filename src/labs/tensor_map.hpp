// The host's side of Hopper's TMA: a description of a matrix, and of the boxes to copy out of it.
#pragma once

#include <cuda.h>

#include <array>

#include "core/error.hpp"
#include "core/geometry.hpp"
#include "device/cuda/runtime.hpp"

namespace gpulab::labs {

// For n x n halves or floats, with rows `pitch` apart. A box has rows of 128 bytes, swizzled.
template <class T>
CUtensorMap tensor_map(T* matrix, Index n, Index pitch, unsigned box_rows) {
  // The function is the driver's, which gpulab does not link.
  void* encode = nullptr;
  cuda::check(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encode, 12000,
                                               cudaEnableDefault));

  const auto side = static_cast<cuuint64_t>(n);
  const auto row_bytes = static_cast<cuuint64_t>(sizeof(T) * pitch);
  const std::array size{side, side};
  const std::array box{unsigned{128 / sizeof(T)}, box_rows};
  const std::array steps{1U, 1U};
  const auto type =
      sizeof(T) == 2 ? CU_TENSOR_MAP_DATA_TYPE_FLOAT16 : CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
  CUtensorMap map{};
  const CUresult status = reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(encode)(
      &map, type, 2, matrix, size.data(), &row_bytes, box.data(), steps.data(),
      CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
      CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
  if (status != CUDA_SUCCESS) {
    throw MachineError("cuTensorMapEncodeTiled failed with status {}", static_cast<int>(status));
  }
  return map;
}

}  // namespace gpulab::labs
