// Buffers whose contents are made only where a kernel comes to use them.
#pragma once

#include "emulator/observer.hpp"

namespace gpulab::timing {

// Makes the bytes that begin so far into the buffer. They are whole elements.
using Filler = std::function<void(Index first_byte, std::span<std::byte> bytes)>;

class LazyMemory final : public emulator::Preparer {
 public:
  explicit LazyMemory(emulator::GlobalMemory& memory) : memory_(memory) {}

  // All that the buffer holds is replaced. With no `fill`, it is for kernels to write.
  void define(Address buffer, Index element_bytes, Filler fill);
  void forget(Address buffer) { buffers_.erase(emulator::window_of(buffer)); }

  void prepare(const emulator::Access& access) override;
  void prepare(Address start, Index bytes);

  Index bytes_made() const { return bytes_made_; }

  // Only a sample of a kernel's blocks runs. What those wrote can be repeated in place of the rest.
  bool repeats_results = false;

 private:
  struct Buffer {
    Address start;
    Index element_bytes, piece_bytes;
    Filler fill;
    ZeroedArray<bool> is_made;     // By piece.
    std::vector<Address> written;  // The first few elements that were, if there is no `fill`.
  };

  void make(Buffer& buffer, Address address, bool is_written);
  void repeat_written(const Buffer& buffer, Index first_byte);

  emulator::GlobalMemory& memory_;
  std::map<emulator::u64, Buffer> buffers_;  // By window.
  std::vector<std::byte> piece_;
  Index bytes_made_ = 0;
};

}  // namespace gpulab::timing
