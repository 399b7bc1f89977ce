#include <cub/device/device_reduce.cuh>
#include <cub/device/device_transform.cuh>
#include <limits>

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

// With no scratch, this only sets `bytes` to how much is needed.
void call_reduce(Reduction kind, void* scratch, std::size_t& bytes, const float* in, float* total,
                 std::size_t count, Stream stream) {
  with_narrowest_count(count, [&](auto n) {
    using cub::DeviceReduce;
    if (kind == Reduction::min) return DeviceReduce::Min(scratch, bytes, in, total, n, stream);
    if (kind == Reduction::max) return DeviceReduce::Max(scratch, bytes, in, total, n, stream);
    return DeviceReduce::Sum(scratch, bytes, in, total, n, stream);
  });
}

}  // namespace

void add(std::span<const float> a, std::span<const float> b, std::span<float> sum, Stream stream) {
  with_narrowest_count(sum.size(), [&](auto n) {
    return cub::DeviceTransform::Transform(::cuda::std::tuple{a.data(), b.data()}, sum.data(), n,
                                           ::cuda::std::plus<float>{}, stream);
  });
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

}  // namespace gpulab::baselines
