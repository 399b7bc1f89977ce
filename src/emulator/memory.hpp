// The emulated GPU's memory, and how addresses are dealt out.
//
// Each buffer and each shared variable lies in the middle of a wide, empty window of its own. So a
// stray address never lands in a neighbour, and its top bits tell which array the kernel meant.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "emulator/lanes.hpp"
#include "emulator/region.hpp"
#include "ptx/types.hpp"

namespace gpulab::emulator {

constexpr u64 window_of(Address address) { return address >> 40; }
constexpr Address window_middle(u64 window) { return window << 40 | u64{1} << 39; }

// Generic addresses of shared and local memory are 32-bit offsets from the middles of these.
inline constexpr u64 shared_window = 1;
inline constexpr u64 local_window = 2;
inline constexpr u64 function_window = 3;
// Buffers lie above all the addresses that the host has, so the two are never confused.
inline constexpr u64 first_buffer_window = 256;
inline constexpr u64 window_count = u64{1} << 24;

constexpr ptx::Space space_at(Address generic) {
  if (window_of(generic) == shared_window) return ptx::Space::shared;
  return window_of(generic) == local_window ? ptx::Space::local : ptx::Space::global;
}

constexpr u32 shared_address(std::size_t variable) { return (variable + 1) << 20 | 1 << 19; }
constexpr std::size_t shared_variable_at(u32 address) { return std::size_t{address >> 20} - 1; }

// The top bits of a local address tell which array of the frame it was meant to be in, if any.
inline constexpr std::size_t most_local_arrays = 254;
constexpr u32 local_array_mark_of(std::size_t array) { return (array + 1) << 24; }
constexpr u32 local_array_at(u32 address) { return ((address + (1 << 23)) >> 24) - 1; }

class GlobalMemory {
 public:
  // No address is given out twice, so one that is kept after its release leads to no other buffer.
  Address allocate(const std::string& name, ptx::Space space, Index bytes, Index element_bytes);
  // Lets kernels use the host's own `bytes`, at the address that the host knows them by.
  void share(const std::string& name, std::span<std::byte> bytes, Index element_bytes,
             Address start);
  void release(Address start);
  // A read of the buffer then counts as uninitialised, until it is written.
  void forget_writes(Address start) const;
  void assume_written(Address start) const;

  // The region that `address` was meant to be in, even if it has strayed past an end; or null.
  Region* find(Address address) const {
    const u64 index = window_of(address) - first_buffer_window;
    Region* region = index < buffers_.size() ? buffers_[index].get() : find_shared(address);
    while (region != nullptr && region->next && address >= region->next->start())
      region = region->next.get();
    return region;
  }
  // To the end of its buffer.
  Index bytes_from(Address address) const;
  // Whether all the `bytes` from `address` are in one buffer. The four calls below require it.
  bool holds(Address address, Index bytes) const;

  void read(Address from, std::span<std::byte> to) const;
  void write(Address to, std::span<const std::byte> from);
  void fill(Address to, Index bytes, std::byte value);
  // What was unwritten in the source is unwritten in the copy.
  void copy(Address to, Address from, Index bytes);

 private:
  Region* find_shared(Address address) const;
  // Calls visit(region, offset, bytes, done) for each region that holds some of these bytes.
  void for_each_part(Address address, Index bytes, const auto& visit) const;

  std::vector<std::unique_ptr<Region>> buffers_;  // By window; null once released.
  std::map<Address, std::unique_ptr<Region>> shared_with_host_;
  std::vector<std::unique_ptr<Region>> released_;
};

}  // namespace gpulab::emulator
