// One array of the emulated GPU's memory, and which of its bytes have been written.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "emulator/lanes.hpp"
#include "os/zeroed_array.hpp"
#include "ptx/syntax.hpp"

namespace gpulab::emulator {

// A buffer, a module's variable, a kernel's argument, or all of a block's shared memory.
class Region {
 public:
  // Offsets have 32 bits, so a larger buffer is a chain of regions.
  static constexpr Index max_bytes = (Index{1} << 32) - (1 << 20);

  // It starts as zeros, which count as written.
  Region(std::string name, ptx::Space space, Index bytes, Index element_bytes, Address start = 0);
  // The host keeps these bytes, and may write any of them unseen.
  Region(std::string name, std::span<std::byte> of_host, Index element_bytes, Address start);
  Region(const Region&) = delete;
  Region& operator=(const Region&) = delete;

  const std::string& name() const { return name_; }
  ptx::Space space() const { return space_; }
  // Where the size of an element was given as zero, that of the access has to tell.
  Index element_bytes(Index width) const { return element_bytes_ != 0 ? element_bytes_ : width; }
  Address start() const { return start_; }
  std::span<std::byte> bytes() const { return bytes_; }
  Index size() const { return std::ssize(bytes_); }

  // Notes that nothing has been written.
  void forget_writes();
  // The same, and fills it with NaNs.
  void poison();
  void fill(Index offset, Index bytes, std::byte value);
  // Gives up its bytes. Observers may still know it by its address.
  void release();
  bool is_all_written() const { return unwritten_ == 0; }
  bool is_any_written(Index offset, Index bytes) const {
    // The first byte nearly always tells.
    return is_all_written() || written_[offset] != 0 ||
           std::ranges::any_of(written_.span().subspan(offset, bytes), std::identity{});
  }
  // Whether the first byte of each `step` is, in the `width` bytes from each of these.
  bool are_written(const Lanes<u32>& offsets, u32 width, u32 step) const {
    u8 flags = 1;
    for (u32 k = 0; k < width; k += step) {
      for (const u32 offset : offsets) flags &= written_[offset + k];
    }
    return flags != 0;
  }
  void mark_written(Index offset, Index bytes);
  void mark_unwritten(Index offset, Index bytes);
  // Gives these bytes the state of as many in `source`, which may be this region.
  void mark_like(Index offset, Index bytes, const Region& source, Index source_offset);

  struct Contents {
    ZeroedArray<std::byte> bytes;
    ZeroedArray<u8> written;
  };
  // Between these two, several threads may mark bytes as written, each its own. `restored` is what
  // the first gave, if all is to be undone.
  Contents open_to_threads();
  void close_to_threads(const Contents* restored);

  // Then no read can race, and none need be remembered.
  bool is_read_only = false;
  std::vector<Index> dimensions;  // Of a variable that is an array, if they are known.
  std::unique_ptr<Region> next;   // The rest of the buffer.

 private:
  std::span<u8> flags_at(Index offset, Index bytes);
  std::string name_;
  ptx::Space space_;
  Index element_bytes_;
  Address start_;
  ZeroedArray<std::byte> own_bytes_;
  std::span<std::byte> bytes_;
  ZeroedArray<u8> written_;  // Only meaningful while some byte is unwritten.
  Index unwritten_ = 0;
  bool is_open_to_threads_ = false;  // Which leave that count alone.
};

}  // namespace gpulab::emulator
