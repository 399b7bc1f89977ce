#include <cub/device/device_histogram.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <limits>
#if CUDART_VERSION >= 12090
#include <cub/device/device_transform.cuh>
#else
#include <thrust/execution_policy.h>
#include <thrust/transform.h>
#endif

#include "baselines/cub.hpp"
#include "device/cuda/runtime.hpp"

namespace gpulab::baselines {
namespace {

// CUB indexes with the type of the count that it is given, and 32 bits are quicker than 64.
template <class Call>
void with_narrowest_count(std::size_t count, Call call) {
  const bool narrow = count <= std::numeric_limits<int>::max();
  cuda::check(narrow ? call(static_cast<int>(count)) : call(static_cast<Index>(count)));
}

// With no scratch, each of these calls only sets `bytes` to how much is needed.
void call_reduce(Reduction kind, void* scratch, std::size_t& bytes, const float* in, float* total,
                 std::size_t count, Stream stream) {
  with_narrowest_count(count, [&](auto n) {
    using cub::DeviceReduce;
    if (kind == Reduction::min) return DeviceReduce::Min(scratch, bytes, in, total, n, stream);
    if (kind == Reduction::max) return DeviceReduce::Max(scratch, bytes, in, total, n, stream);
    return DeviceReduce::Sum(scratch, bytes, in, total, n, stream);
  });
}

void call_histogram(void* scratch, std::size_t& bytes, const std::uint8_t* in, unsigned* bins,
                    std::size_t count, Stream stream) {
  cuda::check(cub::DeviceHistogram::HistogramEven(scratch, bytes, in, bins, 257, 0, 256,
                                                  static_cast<int>(count), stream));
}

void call_exclusive_sum(void* scratch, std::size_t& bytes, const unsigned* in, unsigned* out,
                        std::size_t count, Stream stream) {
  cuda::check(
      cub::DeviceScan::ExclusiveSum(scratch, bytes, in, out, static_cast<int>(count), stream));
}

struct Below {
  float limit;

  __device__ bool operator()(float value) const { return value < limit; }
};

void call_select(void* scratch, std::size_t& bytes, const float* in, float limit, float* kept,
                 unsigned* kept_count, std::size_t count, Stream stream) {
  cuda::check(cub::DeviceSelect::If(scratch, bytes, in, kept, kept_count, static_cast<int>(count),
                                    Below{limit}, stream));
}

void call_sort(void* scratch, std::size_t& bytes, const unsigned* in, unsigned* out,
               std::size_t count, Stream stream) {
  cuda::check(cub::DeviceRadixSort::SortKeys(scratch, bytes, in, out, static_cast<int>(count), 0,
                                             32, stream));
}

}  // namespace

void add(std::span<const float> a, std::span<const float> b, std::span<float> sum, Stream stream) {
#if CUDART_VERSION >= 12090
  with_narrowest_count(sum.size(), [&](auto n) {
    return cub::DeviceTransform::Transform(::cuda::std::tuple{a.data(), b.data()}, sum.data(), n,
                                           ::cuda::std::plus<float>{}, stream);
  });
#else  // CUB had no transform of its own yet.
  thrust::transform(thrust::cuda::par_nosync.on(stream), a.data(), a.data() + a.size(), b.data(),
                    sum.data(), thrust::plus<float>{});
#endif
}

Index reduce_scratch(Reduction kind, Index n) {
  std::size_t bytes = 0;
  call_reduce(kind, nullptr, bytes, nullptr, nullptr, n, nullptr);
  return static_cast<Index>(bytes);
}

void reduce(Reduction kind, std::span<const float> in, std::span<float> total,
            std::span<std::byte> scratch, Stream stream) {
  std::size_t bytes = scratch.size();
  call_reduce(kind, scratch.data(), bytes, in.data(), total.data(), in.size(), stream);
}

Index histogram_scratch(Index n) {
  std::size_t bytes = 0;
  call_histogram(nullptr, bytes, nullptr, nullptr, n, nullptr);
  return static_cast<Index>(bytes);
}

void histogram(std::span<const std::uint8_t> in, std::span<unsigned> bins,
               std::span<std::byte> scratch, Stream stream) {
  std::size_t bytes = scratch.size();
  call_histogram(scratch.data(), bytes, in.data(), bins.data(), in.size(), stream);
}

Index exclusive_sum_scratch(Index n) {
  std::size_t bytes = 0;
  call_exclusive_sum(nullptr, bytes, nullptr, nullptr, n, nullptr);
  return static_cast<Index>(bytes);
}

void exclusive_sum(std::span<const unsigned> in, std::span<unsigned> out,
                   std::span<std::byte> scratch, Stream stream) {
  std::size_t bytes = scratch.size();
  call_exclusive_sum(scratch.data(), bytes, in.data(), out.data(), in.size(), stream);
}

Index select_scratch(Index n) {
  std::size_t bytes = 0;
  call_select(nullptr, bytes, nullptr, 0, nullptr, nullptr, n, nullptr);
  return static_cast<Index>(bytes);
}

void select(std::span<const float> in, float limit, std::span<float> kept,
            std::span<unsigned> count, std::span<std::byte> scratch, Stream stream) {
  std::size_t bytes = scratch.size();
  call_select(scratch.data(), bytes, in.data(), limit, kept.data(), count.data(), in.size(),
              stream);
}

Index sort_scratch(Index n) {
  std::size_t bytes = 0;
  call_sort(nullptr, bytes, nullptr, nullptr, n, nullptr);
  return static_cast<Index>(bytes);
}

void sort(std::span<const unsigned> in, std::span<unsigned> out, std::span<std::byte> scratch,
          Stream stream) {
  std::size_t bytes = scratch.size();
  call_sort(scratch.data(), bytes, in.data(), out.data(), in.size(), stream);
}

}  // namespace gpulab::baselines
