#pragma once

#include <map>
#include <vector>

#include "device/cuda/runtime.hpp"
#include "device/device.hpp"

namespace gpulab::cuda {

// GPU buffers with a poisoned zone on each side. A GPU lets a kernel run a little past a buffer
// without complaint; here such a read yields NaN, and such a write is found afterwards.
class GuardedHeap {
 public:
  explicit GuardedHeap(Index guard_bytes) : guard_bytes_(guard_bytes) {}

  Address allocate(const BufferLayout& layout);
  void release(Address buffer) { buffers_.erase(buffer); }

  // Reports each zone that was written, and poisons it again.
  std::vector<Finding> inspect();

 private:
  struct Buffer {
    BufferLayout layout;
    Allocation allocation;
  };

  Index guard_bytes_;
  std::map<Address, Buffer> buffers_;
};

inline constexpr unsigned char poison_byte = 0xff;

inline void* pointer(Address address) { return reinterpret_cast<void*>(address); }

}  // namespace gpulab::cuda
