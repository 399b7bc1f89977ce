#include "baselines/cublas.hpp"

#include <cublas_v2.h>

#include "baselines/library.hpp"

namespace gpulab::baselines {
namespace {

constexpr float one = 1;
constexpr float zero = 0;

const Library& cublas() {
  static const Library library{toolkit::load_library("libcublas.so", "libcublasLt.so")};
  return library;
}

cublasHandle_t cublas_on(Stream stream) {
  static const Object context = cublas().make("cublasCreate_v2", "cublasDestroy_v2");
  cublas().call("cublasSetStream_v2", context.get(), stream);
  return static_cast<cublasHandle_t>(context.get());
}

}  // namespace

void load_cublas() { cublas(); }

// cuBLAS stores by columns, so it sees each of our matrices as its transpose.

void transpose(std::span<const float> in, std::span<float> out, Index rows, Index cols,
               Stream stream) {
  cublas().call<decltype(cublasSgeam)>("cublasSgeam", cublas_on(stream), CUBLAS_OP_T, CUBLAS_OP_N,
                                       rows, cols, &one, in.data(), cols, &zero, out.data(), rows,
                                       out.data(), rows);
}

void multiply(std::span<const float> a, std::span<const float> b, std::span<float> c, Index m,
              Index n, Index k, Stream stream) {
  cublas().call<decltype(cublasSgemm_v2)>("cublasSgemm_v2", cublas_on(stream), CUBLAS_OP_N,
                                          CUBLAS_OP_N, n, m, k, &one, b.data(), n, a.data(), k,
                                          &zero, c.data(), n);
}

void multiply_halves(const void* a, const void* b, std::span<float> c, Index n, Index pitch,
                     Stream stream) {
  // The header overloads this one for C++, so its type has to be spelled out.
  using GemmEx =
      cublasStatus_t(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
                     const void*, const void*, cudaDataType, int, const void*, cudaDataType, int,
                     const void*, void*, cudaDataType, int, cublasComputeType_t, cublasGemmAlgo_t);
  cublas().call<GemmEx>("cublasGemmEx", cublas_on(stream), CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &one,
                        b, CUDA_R_16F, pitch, a, CUDA_R_16F, pitch, &zero, c.data(), CUDA_R_32F, n,
                        CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

void multiply_batch(const Batch& a, const Batch& b, const Batch& c, Index count, float scale,
                    Stream stream) {
  using GemmBatch = cublasStatus_t(
      cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int, const void*, const void*,
      cudaDataType, int, long long, const void*, cudaDataType, int, long long, const void*, void*,
      cudaDataType, int, long long, int, cublasComputeType_t, cublasGemmAlgo_t);
  cublas().call<GemmBatch>("cublasGemmStridedBatchedEx", cublas_on(stream),
                           b.is_transposed ? CUBLAS_OP_T : CUBLAS_OP_N, CUBLAS_OP_N, c.cols, c.rows,
                           a.cols, &scale, b.data, b.type, b.pitch, b.rows * b.pitch, a.data,
                           a.type, a.pitch, a.rows * a.pitch, &zero, c.data, c.type, c.pitch,
                           c.rows * c.pitch, count, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

}  // namespace gpulab::baselines
