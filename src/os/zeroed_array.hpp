// An array that starts as zeros, and costs memory only where it is written.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

namespace gpulab {

struct ZeroedBytesDeleter {
  std::size_t bytes = 0;
  void operator()(void* memory) const;
};
using ZeroedBytes = std::unique_ptr<void, ZeroedBytesDeleter>;

// Throws std::bad_alloc.
ZeroedBytes allocate_zeroed(std::size_t bytes);

// Zero bytes must be a valid T.
template <class T>
class ZeroedArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  ZeroedArray() = default;
  explicit ZeroedArray(std::size_t count)
      : memory_(allocate_zeroed(count * sizeof(T))), count_(count) {}

  static ZeroedArray copy_of(std::span<const T> values) {
    ZeroedArray copy(values.size());
    std::ranges::copy(values, copy.span().begin());
    return copy;
  }

  bool empty() const { return count_ == 0; }
  std::size_t size() const { return count_; }
  std::span<T> span() const { return {static_cast<T*>(memory_.get()), count_}; }
  T& operator[](std::size_t index) const { return span()[index]; }

 private:
  ZeroedBytes memory_;
  std::size_t count_ = 0;
};

}  // namespace gpulab
