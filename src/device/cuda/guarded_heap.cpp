#include "device/cuda/guarded_heap.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gpulab::cuda {

Address GuardedHeap::allocate(const BufferLayout& layout) {
  Allocation allocation = cuda::allocate(std::max<Index>(1, layout.bytes() + 2 * guard_bytes_));
  const Address buffer = reinterpret_cast<Address>(allocation.get()) + guard_bytes_;
  check(cudaMemset(allocation.get(), poison_byte, guard_bytes_));
  check(cudaMemset(pointer(buffer + layout.bytes()), poison_byte, guard_bytes_));
  buffers_[buffer] = {layout, std::move(allocation)};
  return buffer;
}

std::vector<Finding> GuardedHeap::inspect() {
  std::vector<Finding> findings;
  std::vector<unsigned char> zone(guard_bytes_);
  for (const auto& [address, buffer] : buffers_) {
    const BufferLayout& layout = buffer.layout;
    for (const Index start : {-guard_bytes_, layout.bytes()}) {
      check(cudaMemcpy(zone.data(), pointer(address + start), zone.size(), cudaMemcpyDefault));
      const auto written = std::ranges::find_if(zone, [](auto b) { return b != poison_byte; });
      if (written == zone.end()) continue;

      const Index element = (written - zone.begin()) / layout.element_bytes;
      findings.push_back(
          {.kind = FindingKind::out_of_bounds,
           .message = fmt::format("a thread wrote {0}[{1}], but {0} has {2} elements", layout.name,
                                  start / layout.element_bytes + element, layout.count)});
      check(cudaMemset(pointer(address + start), poison_byte, zone.size()));
    }
  }
  return findings;
}

}  // namespace gpulab::cuda
