#include "timing/lazy_memory.hpp"

#include <numeric>
#include <utility>

namespace gpulab::timing {

void LazyMemory::define(Address buffer, Index element_bytes, Filler fill) {
  const Index piece_bytes = std::lcm(element_bytes, 128);
  buffers_[emulator::window_of(buffer)] = {
      buffer, piece_bytes, std::move(fill),
      ZeroedArray<bool>(ceil_div(memory_.bytes_from(buffer), piece_bytes))};
}

void LazyMemory::prepare(const emulator::Access& access) {
  const auto found = buffers_.find(emulator::window_of(access.region->start()));
  if (found == buffers_.end()) return;
  for (const int lane : emulator::each(access.lanes))
    make(found->second, access.region->start() + access.offsets[lane]);
}

void LazyMemory::prepare(Address start, Index bytes) {
  const auto found = buffers_.find(emulator::window_of(start));
  for (Index done = 0; found != buffers_.end() && done < bytes; ++done)
    make(found->second, start + done);
}

void LazyMemory::make(Buffer& buffer, Address address) {
  const Index piece = static_cast<Index>(address - buffer.start) / buffer.piece_bytes;
  if (std::exchange(buffer.is_made[piece], true)) return;
  const Index first = piece * buffer.piece_bytes;
  piece_.resize(std::min(buffer.piece_bytes, memory_.bytes_from(buffer.start + first)));
  buffer.fill(first, piece_);
  memory_.write(buffer.start + first, piece_);
}

}  // namespace gpulab::timing
