// Buffers whose contents are made only where a kernel comes to use them.
#pragma once

#include "emulator/observer.hpp"

namespace gpulab::timing {

// Makes the bytes that begin so far into the buffer. They are whole elements.
using Filler = std::function<void(Index first_byte, std::span<std::byte> bytes)>;

class LazyMemory final : public emulator::Preparer {
 public:
  explicit LazyMemory(emulator::GlobalMemory& memory) : memory_(memory) {}

  // All that the buffer holds is replaced.
  void define(Address buffer, Index element_bytes, Filler fill);
  void forget(Address buffer) { buffers_.erase(emulator::window_of(buffer)); }

  void prepare(const emulator::Access& access) override;
  void prepare(Address start, Index bytes);

 private:
  struct Buffer {
    Address start;
    Index piece_bytes;
    Filler fill;
    ZeroedArray<bool> is_made;  // By piece.
  };

  void make(Buffer& buffer, Address address);

  emulator::GlobalMemory& memory_;
  std::map<emulator::u64, Buffer> buffers_;  // By window.
  std::vector<std::byte> piece_;
};

}  // namespace gpulab::timing
