#include "emulator/memory.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"

namespace gpulab::emulator {
namespace {

// `make` takes the name, the first byte and the size of each region.
std::unique_ptr<Region> chain_of(const std::string& name, Index bytes, const auto& make) {
  std::unique_ptr<Region> head = make(name, 0, std::min(bytes, Region::max_bytes));
  Region* last = head.get();
  for (Index first = Region::max_bytes; first < bytes; first += Region::max_bytes) {
    last->next = make(fmt::format("({} + {} bytes)", name, first), first,
                      std::min(bytes - first, Region::max_bytes));
    last = last->next.get();
  }
  return head;
}

Address end_of(const Region* region) {
  while (region->next) region = region->next.get();
  return region->start() + region->size();
}

}  // namespace

Address GlobalMemory::allocate(const std::string& name, ptx::Space space, Index bytes,
                               Index element_bytes) {
  const u64 window = first_buffer_window + buffers_.size();
  if (window == window_count) {
    throw MachineError("the emulator has addresses for only {} buffers", buffers_.size());
  }
  const Address start = window_middle(window);
  buffers_.push_back(chain_of(name, bytes, [=](const std::string& part, Index first, Index size) {
    return std::make_unique<Region>(part, space, size, element_bytes, start + first);
  }));
  return start;
}

void GlobalMemory::share(const std::string& name, std::span<std::byte> bytes, Index element_bytes,
                         Address start) {
  shared_with_host_[start] =
      chain_of(name, std::ssize(bytes), [=](const std::string& part, Index first, Index size) {
        return std::make_unique<Region>(part, bytes.subspan(first, size), element_bytes,
                                        start + first);
      });
}

void GlobalMemory::release(Address start) {
  const auto shared = shared_with_host_.extract(start);
  auto& region = shared ? shared.mapped() : buffers_[window_of(start) - first_buffer_window];
  released_.emplace_back(std::move(region))->release();
}

void GlobalMemory::forget_writes(Address start) const {
  for (Region* region = find(start); region != nullptr; region = region->next.get())
    region->forget_writes();
}

void GlobalMemory::assume_written(Address start) const {
  for (Region* region = find(start); region != nullptr; region = region->next.get())
    region->mark_written(0, region->size());
}

Index GlobalMemory::bytes_from(Address address) const {
  return static_cast<Index>(end_of(find(address)) - address);
}

bool GlobalMemory::holds(Address address, Index bytes) const {
  const Region* const region = find(address);
  return region != nullptr && address >= region->start() && address <= end_of(region) &&
         static_cast<u64>(bytes) <= end_of(region) - address;
}

void GlobalMemory::for_each_part(Address address, Index bytes, const auto& visit) const {
  if (!holds(address, bytes)) throw std::logic_error("a copy leaves its buffer");
  for (Index done = 0; done < bytes;) {
    Region& region = *find(address + done);
    const auto offset = static_cast<Index>(address + done - region.start());
    const Index part = std::min(bytes - done, region.size() - offset);
    visit(region, offset, part, done);
    done += part;
  }
}

void GlobalMemory::read(Address from, std::span<std::byte> to) const {
  for_each_part(from, std::ssize(to),
                [&](const Region& region, Index offset, Index bytes, Index done) {
                  std::memcpy(&to[done], &region.bytes()[offset], bytes);
                });
}

void GlobalMemory::write(Address to, std::span<const std::byte> from) {
  for_each_part(to, std::ssize(from), [&](Region& region, Index offset, Index bytes, Index done) {
    std::memcpy(&region.bytes()[offset], &from[done], bytes);
    region.mark_written(offset, bytes);
  });
}

void GlobalMemory::fill(Address to, Index bytes, std::byte value) {
  for_each_part(to, bytes, [&](Region& region, Index offset, Index part, Index /*done*/) {
    region.fill(offset, part, value);
  });
}

void GlobalMemory::copy(Address to, Address from, Index bytes) {
  for_each_part(to, bytes, [&](Region& target, Index offset, Index part, Index done) {
    for_each_part(from + done, part,
                  [&](const Region& source, Index first, Index count, Index more) {
                    std::memmove(&target.bytes()[offset + more], &source.bytes()[first], count);
                    target.mark_like(offset + more, count, source, first);
                  });
  });
}

// The host's arrays have no window to themselves, so only an address close to one is taken for it.
Region* GlobalMemory::find_shared(Address address) const {
  constexpr Address close = 4096;
  const auto after = shared_with_host_.upper_bound(address);
  if (after != shared_with_host_.begin()) {
    Region& before = *std::prev(after)->second;
    if (address < end_of(&before) + close) return &before;
  }
  const bool is_just_below = after != shared_with_host_.end() && after->first - address <= close;
  return is_just_below ? after->second.get() : nullptr;
}

}  // namespace gpulab::emulator
