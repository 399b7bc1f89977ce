#pragma once

#include <map>
#include <vector>

#include "device/cuda/runtime.hpp"
#include "device/guard_zones.hpp"

namespace gpulab::cuda {

// Buffers in each kind of memory, between guard zones of `guard_bytes`.
class GuardedHeap {
 public:
  explicit GuardedHeap(Index guard_bytes) : guard_bytes_(guard_bytes) {}

  Address allocate(const BufferLayout& layout);
  void release(Address buffer) { buffers_.erase(buffer); }

  bool is_on_host(Address buffer) const {
    return buffers_.at(buffer).layout.memory != Memory::device;
  }
  void poison(Address buffer, Index start, Index bytes) const;

  // Reports each zone that was written, and poisons it again.
  std::vector<Finding> inspect();

 private:
  struct Buffer {
    BufferLayout layout;
    std::shared_ptr<void> allocation;
  };

  Index guard_bytes_;
  std::map<Address, Buffer> buffers_;
};

inline void* pointer(Address address) { return reinterpret_cast<void*>(address); }

}  // namespace gpulab::cuda
