#include "baselines/cublas.hpp"

#include <cublas_v2.h>
#include <dlfcn.h>

#include "compiler/toolkit.hpp"
#include "core/error.hpp"

namespace gpulab::baselines {
namespace {

constexpr float one = 1;
constexpr float zero = 0;

// Loaded on first use, since linking it would slow every start of gpulab.
void* library() {
  static void* const handle = toolkit::load_library("cublas", "cublasLt");
  return handle;
}

template <class Function, class... Args>
void call(const char* name, Args... arguments) {
  const auto status = reinterpret_cast<Function*>(dlsym(library(), name))(arguments...);
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw MachineError("{} failed with status {}", name, static_cast<int>(status));
  }
}

class Context {
 public:
  Context() { call<decltype(cublasCreate_v2)>("cublasCreate_v2", &handle_); }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() { reinterpret_cast<decltype(&cublasDestroy_v2)>(destroy_)(handle_); }

  cublasHandle_t on(Stream stream) const {
    call<decltype(cublasSetStream_v2)>("cublasSetStream_v2", handle_, stream);
    return handle_;
  }

 private:
  void* destroy_ = dlsym(library(), "cublasDestroy_v2");
  cublasHandle_t handle_ = nullptr;
};

cublasHandle_t context(Stream stream) {
  static const Context shared;
  return shared.on(stream);
}

}  // namespace

void load_cublas() { library(); }

// cuBLAS stores by columns, so it sees each of our matrices as its transpose.

void transpose(std::span<const float> in, std::span<float> out, Index rows, Index cols,
               Stream stream) {
  call<decltype(cublasSgeam)>("cublasSgeam", context(stream), CUBLAS_OP_T, CUBLAS_OP_N, rows, cols,
                              &one, in.data(), cols, &zero, out.data(), rows, out.data(), rows);
}

void multiply(std::span<const float> a, std::span<const float> b, std::span<float> c, Index m,
              Index n, Index k, Stream stream) {
  call<decltype(cublasSgemm_v2)>("cublasSgemm_v2", context(stream), CUBLAS_OP_N, CUBLAS_OP_N, n, m,
                                 k, &one, b.data(), n, a.data(), k, &zero, c.data(), n);
}

void multiply_halves(const void* a, const void* b, std::span<float> c, Index n, Index pitch,
                     Stream stream) {
  // The header overloads this one for C++, so its type has to be spelled out.
  using GemmEx =
      cublasStatus_t(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int,
                     const void*, const void*, cudaDataType, int, const void*, cudaDataType, int,
                     const void*, void*, cudaDataType, int, cublasComputeType_t, cublasGemmAlgo_t);
  call<GemmEx>("cublasGemmEx", context(stream), CUBLAS_OP_T, CUBLAS_OP_N, n, n, n, &one, b,
               CUDA_R_16F, pitch, a, CUDA_R_16F, pitch, &zero, c.data(), CUDA_R_32F, n,
               CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

}  // namespace gpulab::baselines
