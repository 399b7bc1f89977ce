#include "emulator/memory.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"

namespace gpulab::emulator {
namespace {

void require_to_fit(const std::string& name, Index bytes) {
  if (bytes > Region::max_bytes) {
    throw MachineError("{} would be 4 GiB or more, which only a real GPU can take", name);
  }
}

}  // namespace

Address GlobalMemory::allocate(std::string name, ptx::Space space, Index bytes,
                               Index element_bytes) {
  require_to_fit(name, bytes);
  const u64 window = first_buffer_window + buffers_.size();
  if (window == window_count) {
    throw MachineError("the emulator has addresses for only {} buffers", buffers_.size());
  }
  const Address start = window_middle(window);
  buffers_.push_back(std::make_unique<Region>(std::move(name), space, bytes, element_bytes, start));
  return start;
}

void GlobalMemory::share(std::string name, std::span<std::byte> bytes, Index element_bytes,
                         Address start) {
  require_to_fit(name, std::ssize(bytes));
  shared_with_host_[start] = std::make_unique<Region>(std::move(name), bytes, element_bytes, start);
}

void GlobalMemory::release(Address start) {
  const auto shared = shared_with_host_.extract(start);
  auto& region = shared ? shared.mapped() : buffers_[window_of(start) - first_buffer_window];
  released_.emplace_back(std::move(region))->release();
}

bool GlobalMemory::holds(Address address, Index bytes) const {
  const Region* const region = find(address);
  return region != nullptr && bytes <= region->size() &&
         address - region->start() <= static_cast<u64>(region->size() - bytes);
}

void GlobalMemory::read(Address from, std::span<std::byte> to) const {
  std::ranges::copy(slice(from, std::ssize(to)).bytes, to.begin());
}

void GlobalMemory::write(Address to, std::span<const std::byte> from) {
  const Slice target = slice(to, std::ssize(from));
  std::ranges::copy(from, target.bytes.begin());
  target.region.mark_written(target.offset, std::ssize(from));
}

void GlobalMemory::fill(Address to, Index bytes, std::byte value) {
  const Slice target = slice(to, bytes);
  target.region.fill(target.offset, bytes, value);
}

void GlobalMemory::copy(Address to, Address from, Index bytes) {
  const Slice target = slice(to, bytes);
  const Slice source = slice(from, bytes);
  if (bytes == 0) return;
  std::memmove(target.bytes.data(), source.bytes.data(), bytes);
  target.region.mark_like(target.offset, bytes, source.region, source.offset);
}

// The host's arrays have no window to themselves, so only an address close to one is taken for it.
Region* GlobalMemory::find_shared(Address address) const {
  constexpr Address close = 4096;
  const auto after = shared_with_host_.upper_bound(address);
  if (after != shared_with_host_.begin()) {
    Region& before = *std::prev(after)->second;
    if (address < before.start() + before.size() + close) return &before;
  }
  const bool is_just_below = after != shared_with_host_.end() && after->first - address <= close;
  return is_just_below ? after->second.get() : nullptr;
}

Slice GlobalMemory::slice(Address address, Index bytes) const {
  if (!holds(address, bytes)) throw std::logic_error("a copy leaves its buffer");
  Region& region = *find(address);
  const auto offset = static_cast<Index>(address - region.start());
  return {region, offset, region.bytes().subspan(offset, bytes)};
}

}  // namespace gpulab::emulator
