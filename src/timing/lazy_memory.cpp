#include "timing/lazy_memory.hpp"

#include <numeric>

#include "core/random.hpp"

namespace gpulab::timing {

void LazyMemory::define(Address buffer, Index element_bytes, Filler fill) {
  const Index piece_bytes = std::lcm(element_bytes, 128);
  buffers_[emulator::window_of(buffer)] = {
      buffer, element_bytes, piece_bytes, std::move(fill),
      ZeroedArray<bool>(ceil_div(memory_.bytes_from(buffer), piece_bytes))};
}

void LazyMemory::prepare(const emulator::Access& access) {
  const auto found = buffers_.find(emulator::window_of(access.region->start()));
  if (found == buffers_.end()) return;
  constexpr std::size_t most_written = 4096;
  Buffer& buffer = found->second;
  for (const int lane : emulator::each(access.lanes)) {
    const Address address = access.region->start() + access.offsets[lane];
    make(buffer, address, access.writes());
    if (buffer.fill || !access.writes() || buffer.written.size() >= most_written) continue;
    const Index into_element = static_cast<Index>(address - buffer.start) % buffer.element_bytes;
    for (Index k = -into_element; k < Index{access.width}; k += buffer.element_bytes)
      buffer.written.push_back(address + k);
  }
}

void LazyMemory::prepare(Address start, Index bytes) {
  const auto found = buffers_.find(emulator::window_of(start));
  for (Index done = 0; found != buffers_.end() && done < bytes; ++done)
    make(found->second, start + done, false);
}

void LazyMemory::make(Buffer& buffer, Address address, bool is_written) {
  const Index piece = static_cast<Index>(address - buffer.start) / buffer.piece_bytes;
  if (buffer.is_made[piece]) return;
  const bool has_source =
      buffer.fill || (!is_written && repeats_results && !buffer.written.empty());
  buffer.is_made[piece] = has_source || is_written;
  if (!has_source) return;
  const Index first = piece * buffer.piece_bytes;
  piece_.resize(std::min(buffer.piece_bytes, memory_.bytes_from(buffer.start + first)));
  buffer.fill ? buffer.fill(first, piece_) : repeat_written(buffer, first);
  memory_.write(buffer.start + first, piece_);
  bytes_made_ += std::ssize(piece_);
}

void LazyMemory::repeat_written(const Buffer& buffer, Index first_byte) {
  // A random start, so that the repetition falls in with no stride of a kernel.
  std::uint64_t element = random_bits(1, first_byte) >> 32;
  for (Index k = 0; k < std::ssize(piece_); k += buffer.element_bytes) {
    memory_.read(buffer.written[element++ % buffer.written.size()],
                 std::span(piece_).subspan(k, buffer.element_bytes));
  }
}

}  // namespace gpulab::timing
