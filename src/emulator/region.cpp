#include "emulator/region.hpp"

#include <algorithm>
#include <utility>

namespace gpulab::emulator {

Region::Region(std::string name, ptx::Space space, Index bytes, Index element_bytes, Address start)
    : is_read_only(space == ptx::Space::constant),
      name_(std::move(name)),
      space_(space),
      element_bytes_(element_bytes),
      start_(start),
      own_bytes_(bytes),
      bytes_(own_bytes_) {}

Region::Region(std::string name, std::span<std::byte> of_host, Index element_bytes)
    : name_(std::move(name)),
      space_(ptx::Space::global),
      element_bytes_(element_bytes),
      start_(reinterpret_cast<Address>(of_host.data())),
      bytes_(of_host) {}

void Region::poison() {
  std::ranges::fill(bytes_, std::byte{0xff});
  // Another NaN, or an output that was copied from here would look as if it were never written.
  if (space_ == ptx::Space::shared) {
    for (std::size_t word = 0; word < bytes_.size(); word += 4) bytes_[word] = std::byte{0xfe};
  }
  written_.assign(bytes_.size(), 0);
  unwritten_ = size();
}

bool Region::is_any_written(Index offset, Index bytes) const {
  return is_all_written() ||
         std::ranges::any_of(std::span(written_).subspan(offset, bytes), std::identity{});
}

void Region::mark_written(Index offset, Index bytes) {
  if (is_all_written()) return;
  Index already = 0;
  for (u8& flag : std::span(written_).subspan(offset, bytes)) already += std::exchange(flag, 1);
  unwritten_ -= bytes - already;
}

void Region::mark_like(Index offset, Index bytes, const Region& source, Index source_offset) {
  if (source.is_all_written()) return mark_written(offset, bytes);
  const auto first = source.written_.begin() + source_offset;
  const std::vector<u8> flags(first, first + bytes);
  if (is_all_written()) written_.assign(bytes_.size(), 1);
  const auto own = std::span(written_).subspan(offset, bytes);
  unwritten_ += std::ranges::count(flags, 0) - std::ranges::count(own, 0);
  std::ranges::copy(flags, own.begin());
}

}  // namespace gpulab::emulator
