#include <cuda.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

// Describes a matrix to the TMA, which copies boxes of `box_rows` rows of 128 bytes.
template <class T>
TensorMap tensor_map(T* matrix, cuuint64_t rows, cuuint64_t cols, cuuint64_t pitch,
                     unsigned box_rows) {
  decltype(&cuTensorMapEncodeTiled) encode = nullptr;
  cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", reinterpret_cast<void**>(&encode),
                                   12000, cudaEnableDefault);
  const cuuint64_t size[] = {cols, rows}, row_bytes = sizeof(T) * pitch;
  const unsigned box[] = {128 / sizeof(T), box_rows}, steps[] = {1, 1};
  const auto type =
      sizeof(T) == 2 ? CU_TENSOR_MAP_DATA_TYPE_FLOAT16 : CU_TENSOR_MAP_DATA_TYPE_FLOAT32;
  CUtensorMap encoded;
  if (encode == nullptr ||
      encode(&encoded, type, 2, matrix, size, &row_bytes, box, steps, CU_TENSOR_MAP_INTERLEAVE_NONE,
             CU_TENSOR_MAP_SWIZZLE_128B, CU_TENSOR_MAP_L2_PROMOTION_L2_128B,
             CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE) != CUDA_SUCCESS) {
    fprintf(stderr, "cuTensorMapEncodeTiled failed\n");
    exit(1);
  }
  TensorMap map;
  memcpy(&map, &encoded, sizeof map);
  return map;
}
