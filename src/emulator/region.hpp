// One array of the emulated GPU's memory, and which of its bytes have been written.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "emulator/lanes.hpp"
#include "ptx/syntax.hpp"

namespace gpulab::emulator {

// A buffer, a module's variable, a kernel's argument, or all of a block's shared memory.
class Region {
 public:
  static constexpr Index max_bytes = (Index{1} << 32) - 1;

  // It starts as zeros, which count as written.
  Region(std::string name, ptx::Space space, Index bytes, Index element_bytes, Address start = 0);
  // The host keeps these bytes, and may write any of them unseen.
  Region(std::string name, std::span<std::byte> of_host, Index element_bytes);
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;

  const std::string& name() const { return name_; }
  ptx::Space space() const { return space_; }
  Index element_bytes() const { return element_bytes_; }
  Address start() const { return start_; }
  std::span<std::byte> bytes() const { return bytes_; }
  Index size() const { return std::ssize(bytes_); }

  // Fills it with NaNs, and notes that nothing has been written.
  void poison();
  bool is_all_written() const { return unwritten_ == 0; }
  bool is_any_written(Index offset, Index bytes) const;
  void mark_written(Index offset, Index bytes);
  // Gives these bytes the state of as many in `source`, which may be this region.
  void mark_like(Index offset, Index bytes, const Region& source, Index source_offset);

  // Then no read can race, and none need be remembered.
  bool is_read_only = false;

 private:
  std::string name_;
  ptx::Space space_;
  Index element_bytes_;
  Address start_;
  std::vector<std::byte> own_bytes_;
  std::span<std::byte> bytes_;
  std::vector<u8> written_;  // Only meaningful while some byte is unwritten.
  Index unwritten_ = 0;
};

// Some bytes of a region.
struct Slice {
  Region& region;
  Index offset;
  std::span<std::byte> bytes;
};

}  // namespace gpulab::emulator
