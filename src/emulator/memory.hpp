// The emulated GPU's memory, and how addresses are dealt out.
//
// Each buffer and each shared variable lies in the middle of a wide, empty window of its own. So a
// stray address never lands in a neighbour, and its top bits tell which array the kernel meant.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "emulator/lanes.hpp"
#include "ptx/types.hpp"

namespace gpulab::emulator {

constexpr u64 window_of(Address address) { return address >> 40; }
constexpr Address window_middle(u64 window) { return window << 40 | u64{1} << 39; }

// Generic addresses of shared and local memory are 32-bit offsets from the middles of these.
inline constexpr u64 shared_window = 1;
inline constexpr u64 local_window = 2;
inline constexpr u64 function_window = 3;
inline constexpr u64 first_buffer_window = 4;

constexpr ptx::Space space_at(Address generic) {
  if (window_of(generic) == shared_window) return ptx::Space::shared;
  return window_of(generic) == local_window ? ptx::Space::local : ptx::Space::global;
}

constexpr u32 shared_address(std::size_t variable) { return (variable + 1) << 20 | 1 << 19; }
constexpr std::size_t shared_variable_at(u32 address) { return std::size_t{address >> 20} - 1; }

// A buffer, a module's variable, a kernel's argument, or all of a block's shared memory.
class Region {
 public:
  static constexpr Index max_bytes = (Index{1} << 32) - 1;

  Region(std::string name, ptx::Space space, Index bytes, Index element_bytes);

  const std::string& name() const { return name_; }
  ptx::Space space() const { return space_; }
  Index element_bytes() const { return element_bytes_; }
  std::span<std::byte> bytes() { return bytes_; }
  Index size() const { return std::ssize(bytes_); }

  // Fills it with NaNs, and notes that nothing has been written.
  void poison();
  void mark_all_written() { unwritten_ = 0; }
  bool is_all_written() const { return unwritten_ == 0; }
  // Only meaningful while some byte is unwritten.
  std::span<u8> written() { return written_; }
  void count_written(Index bytes) { unwritten_ -= bytes; }

  // Then no read can race, and none need be remembered.
  bool is_read_only;

 private:
  std::string name_;
  ptx::Space space_;
  Index element_bytes_;
  std::vector<std::byte> bytes_;
  std::vector<u8> written_;
  Index unwritten_ = 0;
};

class GlobalMemory {
 public:
  Address allocate(std::string name, ptx::Space space, Index bytes, Index element_bytes);
  void release(Address buffer) { regions_[window_of(buffer) - first_buffer_window].reset(); }

  // The region whose window holds `address`, or null.
  Region* find(Address address) const {
    const u64 index = window_of(address) - first_buffer_window;
    return index < regions_.size() ? regions_[index].get() : nullptr;
  }

 private:
  std::vector<std::unique_ptr<Region>> regions_;
};

}  // namespace gpulab::emulator
