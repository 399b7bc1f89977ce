#include "baselines/cusparse.hpp"

#include <library_types.h>

#include <algorithm>
#include <limits>
#include <vector>

#include "baselines/library.hpp"
#include "device/cuda/runtime.hpp"

namespace gpulab::baselines {
namespace {

// cuSPARSE's own numbers, so that gpulab builds without its headers.
enum class Algorithm { coo = 1, csr = 2, deterministic_csr = 3 };
constexpr int index_32 = 2, base_zero = 0, not_transposed = 0;

const Library& cusparse() {
  static const Library library{toolkit::load_library("libcusparse.so.12", "libnvJitLink.so")};
  return library;
}

Object describe(std::span<const float> vector) {
  return cusparse().make("cusparseCreateDnVec", "cusparseDestroyDnVec", std::ssize(vector),
                         vector.data(), CUDA_R_32F);
}

Object describe(const SparseArrays& a, Index columns, Algorithm algorithm) {
  const Index rows = std::ssize(a.starts) - 1, count = std::ssize(a.values);
  if (algorithm == Algorithm::coo) {
    return cusparse().make("cusparseCreateCoo", "cusparseDestroySpMat", rows, columns, count,
                           a.rows.data(), a.columns.data(), a.values.data(), index_32, base_zero,
                           CUDA_R_32F);
  }
  return cusparse().make("cusparseCreateCsr", "cusparseDestroySpMat", rows, columns, count,
                         a.starts.data(), a.columns.data(), a.values.data(), index_32, index_32,
                         base_zero, CUDA_R_32F);
}

std::function<void()> product(const SparseArrays& a, std::span<const float> x, std::span<float> y,
                              Algorithm algorithm, Stream stream) {
  static const Object context = cusparse().make("cusparseCreate", "cusparseDestroy");
  const auto step = [=, matrix = describe(a, std::ssize(x), algorithm), in = describe(x),
                     out = describe(y)](const char* name, void* last_argument) {
    const float keep_all = 1, keep_none = 0;
    cusparse().call("cusparseSetStream", context.get(), stream);
    cusparse().call(name, context.get(), not_transposed, &keep_all, matrix.get(), in.get(),
                    &keep_none, out.get(), CUDA_R_32F, algorithm, last_argument);
  };
  std::size_t bytes = 0;
  step("cusparseSpMV_bufferSize", &bytes);
  const Object scratch = cuda::allocate(std::max<std::size_t>(bytes, 1));
  step("cusparseSpMV_preprocess", scratch.get());
  return [=] { step("cusparseSpMV", scratch.get()); };
}

float best_milliseconds(const std::function<void()>& queue, Stream stream) {
  const cuda::Event start = cuda::make_event(), stop = cuda::make_event();
  float best = std::numeric_limits<float>::max();
  for (int sample = 0; sample < 5; ++sample) {
    cuda::check(cudaEventRecord(start.get(), stream));
    queue();
    cuda::check(cudaEventRecord(stop.get(), stream));
    cuda::check(cudaEventSynchronize(stop.get()));
    float taken = 0;
    cuda::check(cudaEventElapsedTime(&taken, start.get(), stop.get()));
    best = std::min(best, taken);
  }
  return best;
}

}  // namespace

void load_cusparse() { cusparse(); }

std::function<void()> fastest_product(const SparseArrays& a, std::span<const float> x,
                                      std::span<float> y, Stream stream) {
  using Timed = std::pair<float, std::function<void()>>;
  std::vector<Timed> timed;
  for (const auto algorithm : {Algorithm::csr, Algorithm::deterministic_csr, Algorithm::coo}) {
    const auto queue = product(a, x, y, algorithm, stream);
    timed.emplace_back(best_milliseconds(queue, stream), queue);
  }
  return std::ranges::min(timed, {}, &Timed::first).second;
}

}  // namespace gpulab::baselines
