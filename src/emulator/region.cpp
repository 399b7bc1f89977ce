#include "emulator/region.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace gpulab::emulator {

Region::Region(std::string name, ptx::Space space, Index bytes, Index element_bytes, Address start)
    : is_read_only(space == ptx::Space::constant),
      name_(std::move(name)),
      space_(space),
      element_bytes_(element_bytes),
      start_(start),
      own_bytes_(bytes),
      bytes_(own_bytes_.span()) {}

Region::Region(std::string name, std::span<std::byte> of_host, Index element_bytes, Address start)
    : name_(std::move(name)),
      space_(ptx::Space::global),
      element_bytes_(element_bytes),
      start_(start),
      bytes_(of_host) {}

void Region::forget_writes() {
  written_ = ZeroedArray<u8>(bytes_.size());
  unwritten_ = size();
}

void Region::poison() {
  std::ranges::fill(bytes_, std::byte{0xff});
  // Another NaN, or an output that was copied from here would look as if it were never written.
  if (space_ == ptx::Space::shared) {
    for (std::size_t word = 0; word < bytes_.size(); word += 4) bytes_[word] = std::byte{0xfe};
  }
  forget_writes();
}

void Region::fill(Index offset, Index bytes, std::byte value) {
  // New zeros cost no memory, where written ones would.
  if (value == std::byte{0} && bytes == size() && !own_bytes_.empty()) {
    own_bytes_ = ZeroedArray<std::byte>(bytes);
    bytes_ = own_bytes_.span();
  } else {
    std::ranges::fill(bytes_.subspan(offset, bytes), value);
  }
  mark_written(offset, bytes);
}

void Region::release() {
  own_bytes_ = {};
  bytes_ = {};
  written_ = {};
  unwritten_ = 0;
  if (next) next->release();
}

void Region::mark_written(Index offset, Index bytes) {
  if (bytes == size() && !is_open_to_threads_) unwritten_ = 0;
  if (is_all_written()) return;
  const auto flags = written_.span().subspan(offset, bytes);
  Index fresh = bytes;
  for (const u8 flag : flags) fresh -= flag;
  if (fresh == 0) return;
  std::ranges::fill(flags, 1);
  if (!is_open_to_threads_) unwritten_ -= fresh;
}

Region::Contents Region::open_to_threads() {
  is_open_to_threads_ = true;
  return {ZeroedArray<std::byte>::copy_of(bytes_),
          ZeroedArray<u8>::copy_of(written_.span().first(is_all_written() ? 0 : size()))};
}

void Region::close_to_threads(const Contents* restored) {
  is_open_to_threads_ = false;
  if (restored != nullptr) {
    std::ranges::copy(restored->bytes.span(), bytes_.begin());
    std::ranges::copy(restored->written.span(), written_.span().begin());
  } else if (!is_all_written()) {
    unwritten_ = std::ranges::count(written_.span(), 0);
  }
}

std::span<u8> Region::flags_at(Index offset, Index bytes) {
  if (is_all_written()) {
    written_ = ZeroedArray<u8>(bytes_.size());
    std::ranges::fill(written_.span(), 1);
  }
  return written_.span().subspan(offset, bytes);
}

void Region::mark_unwritten(Index offset, Index bytes) {
  for (u8& flag : flags_at(offset, bytes)) unwritten_ += std::exchange(flag, 0);
}

void Region::mark_like(Index offset, Index bytes, const Region& source, Index source_offset) {
  if (source.is_all_written()) return mark_written(offset, bytes);
  const auto first = source.written_.span().begin() + source_offset;
  const std::vector<u8> flags(first, first + bytes);
  const auto own = flags_at(offset, bytes);
  unwritten_ += std::ranges::count(flags, 0) - std::ranges::count(own, 0);
  std::ranges::copy(flags, own.begin());
}

}  // namespace gpulab::emulator
