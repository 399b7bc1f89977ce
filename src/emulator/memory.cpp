#include "emulator/memory.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace gpulab::emulator {

Region::Region(std::string name, ptx::Space space, Index bytes, Index element_bytes)
    : is_read_only(space == ptx::Space::constant),
      name_(std::move(name)),
      space_(space),
      element_bytes_(element_bytes),
      bytes_(bytes) {}

void Region::poison() {
  std::ranges::fill(bytes_, std::byte{0xff});
  // Another NaN, or an output that was copied from here would look as if it were never written.
  if (space_ == ptx::Space::shared) {
    for (std::size_t word = 0; word < bytes_.size(); word += 4) bytes_[word] = std::byte{0xfe};
  }
  written_.assign(bytes_.size(), 0);
  unwritten_ = size();
}

Address GlobalMemory::allocate(std::string name, ptx::Space space, Index bytes,
                               Index element_bytes) {
  if (bytes > Region::max_bytes) {
    throw MachineError("{} would be 4 GiB or more, which only a real GPU can take", name);
  }
  auto free = std::find(regions_.begin(), regions_.end(), nullptr);
  if (free == regions_.end()) free = regions_.emplace(free);
  *free = std::make_unique<Region>(std::move(name), space, bytes, element_bytes);
  return window_middle(first_buffer_window + (free - regions_.begin()));
}

}  // namespace gpulab::emulator
