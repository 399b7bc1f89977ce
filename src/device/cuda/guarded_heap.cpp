#include "device/cuda/guarded_heap.hpp"

#include <algorithm>
#include <cstring>

namespace gpulab::cuda {
namespace {

std::shared_ptr<void> allocate_in(Memory memory, std::size_t bytes) {
  constexpr std::align_val_t page{4096};
  switch (memory) {
    case Memory::pageable:
      return {operator new(bytes, page), [](void* block) { operator delete(block, page); }};
    case Memory::pinned: return allocate_pinned(bytes);
    case Memory::unified: return allocate_unified(bytes);
    default: return allocate(bytes);
  }
}

}  // namespace

Address GuardedHeap::allocate(const BufferLayout& layout) {
  const auto allocation =
      allocate_in(layout.memory, std::max<Index>(1, layout.bytes() + 2 * guard_bytes_));
  const Address buffer = reinterpret_cast<Address>(allocation.get()) + guard_bytes_;
  buffers_[buffer] = {layout, allocation};
  poison(buffer, -guard_bytes_, guard_bytes_);
  poison(buffer, layout.bytes(), guard_bytes_);
  return buffer;
}

void GuardedHeap::poison(Address buffer, Index start, Index bytes) const {
  if (is_on_host(buffer)) {
    std::memset(pointer(buffer + start), poison_byte, bytes);
  } else {
    check(cudaMemset(pointer(buffer + start), poison_byte, bytes));
  }
}

std::vector<Finding> GuardedHeap::inspect() {
  std::vector<Finding> findings;
  std::vector<unsigned char> zone(guard_bytes_);
  for (const auto& [address, buffer] : buffers_) {
    for (const Index start : {-guard_bytes_, buffer.layout.bytes()}) {
      check(cudaMemcpy(zone.data(), pointer(address + start), zone.size(), cudaMemcpyDefault));
      if (const auto finding = inspect_zone(buffer.layout, start, zone)) {
        findings.push_back(*finding);
        poison(address, start, guard_bytes_);
      }
    }
  }
  return findings;
}

}  // namespace gpulab::cuda
