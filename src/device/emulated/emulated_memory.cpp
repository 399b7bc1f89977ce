#include "device/emulated/emulated_memory.hpp"

namespace gpulab {

Address EmulatedMemory::allocate(const BufferLayout& layout) {
  if (layout.memory == Memory::device)
    return memory_.allocate(layout.name, ptx::Space::global, layout.bytes(), layout.element_bytes);
  constexpr Index alignment = 256;
  ZeroedArray<std::byte> bytes(layout.bytes() + alignment);
  const auto first = reinterpret_cast<Address>(bytes.span().data());
  const Address start = round_up(static_cast<Index>(first), alignment);
  memory_.share(layout.name, bytes.span().subspan(start - first, layout.bytes()),
                layout.element_bytes, start);
  on_host_[start] = {layout.memory, std::move(bytes)};
  return start;
}

void EmulatedMemory::release(Address buffer) {
  lazy.forget(buffer);
  memory_.release(buffer);
  on_host_.erase(buffer);
}

EmulatedMemory::OnHost* EmulatedMemory::on_host(Address address) {
  const auto after = on_host_.upper_bound(address);
  if (after == on_host_.begin()) return nullptr;
  auto& [start, buffer] = *std::prev(after);
  return address - start < buffer.bytes.size() ? &buffer : nullptr;
}

}  // namespace gpulab
