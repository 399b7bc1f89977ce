#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <span>

namespace gpulab {

// A hint that all of these bytes are about to be written. Few large pages are quicker to get than
// many small ones.
inline void prefer_huge_pages(std::span<std::byte> bytes) {
  constexpr std::size_t huge_page = 2 << 20;
  const std::size_t lead = -reinterpret_cast<std::uintptr_t>(bytes.data()) % huge_page;
  if (bytes.size() < lead + huge_page) return;
  madvise(&bytes[lead], (bytes.size() - lead) / huge_page * huge_page, MADV_HUGEPAGE);
}

}  // namespace gpulab
