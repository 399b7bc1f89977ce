// The arrays that a driver declares.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <typeinfo>

#include "device/device.hpp"
#include "lab_api/references/check.hpp"

namespace gpulab {

struct BufferSpec {
  BufferLayout layout;
  const std::type_info* type = nullptr;  // Of an element.
  // Makes the elements from `first` on that fill `data`. Without it, the buffer starts out
  // poisoned.
  std::function<void(Index first, std::span<std::byte> data, std::uint64_t seed, Trial trial)>
      generate;
  // Judges the contents after a run.
  Reference<std::byte> reference;
  // Generated contents that nothing judges must not change, unless this allows it.
  bool may_change = false;
  bool is_given = false;  // Its values are a table, for which no random ones can stand.
  bool has_host_copy = true;

  // Where the runner has put the buffer for the trial in progress.
  const std::byte* host = nullptr;
  Address address = 0;

  bool is_read_only() const { return generate && !reference && !may_change; }
};

// A handle, to be captured by value. The contents exist only once the runner has made them, so
// they may be read inside references and calls, but not while the driver describes the lab.
template <class T>
class Buffer {
 public:
  explicit Buffer(BufferSpec& spec) : spec_(&spec) {}

  Index size() const { return spec_->layout.count; }
  Index bytes() const { return spec_->layout.bytes(); }

  // An input's values as they were before the run.
  std::span<const T> host() const { return {reinterpret_cast<const T*>(spec_->host), count()}; }
  T operator[](Index i) const { return host()[i]; }

  // Puts it in another kind of memory than the GPU's own.
  Buffer kept_in(Memory memory) const {
    spec_->layout.memory = memory;
    return *this;
  }

  // Saves the memory of host(), for a large input that no reference reads.
  Buffer without_host_copy() const {
    spec_->has_host_copy = false;
    return *this;
  }

  // Where kernels and host code find it during the run.
  T* data() const { return span().data(); }
  std::span<T> span() const { return {reinterpret_cast<T*>(spec_->address), count()}; }

  BufferSpec& spec() const { return *spec_; }

 private:
  std::size_t count() const { return static_cast<std::size_t>(size()); }

  BufferSpec* spec_;
};

}  // namespace gpulab
