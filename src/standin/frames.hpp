// Where in its own code the program is.
#pragma once

#include <execinfo.h>
#include <link.h>
#include <algorithm>

#include "standin/protocol.hpp"

namespace gpulab::standin {

// `interrupted` is the instruction that a signal stopped, which is no return address.
inline Frames current_frames(std::uint64_t interrupted = 0) {
  struct Executable {
    std::uint64_t base = 0, start = ~std::uint64_t{0}, end = 0;
  };
  static const Executable executable = [] {
    Executable found;
    const auto take_first = [](dl_phdr_info* object, std::size_t /*size*/, void* result) {
      Executable& first = *static_cast<Executable*>(result);
      first.base = object->dlpi_addr;
      for (int k = 0; k < object->dlpi_phnum; ++k) {
        const auto& segment = object->dlpi_phdr[k];
        if (segment.p_type != PT_LOAD) continue;
        first.start = std::min(first.start, first.base + segment.p_vaddr);
        first.end = std::max(first.end, first.base + segment.p_vaddr + segment.p_memsz);
      }
      return 1;
    };
    dl_iterate_phdr(take_first, &found);
    return found;
  }();

  std::array<void*, 64> stack{};
  const int depth = backtrace(stack.data(), stack.size());
  Frames frames{};
  for (std::size_t k = 0, kept = 0; static_cast<int>(k) < depth && kept < frames.size(); ++k) {
    const auto address = reinterpret_cast<std::uint64_t>(stack[k]);
    if (address < executable.start || address >= executable.end) continue;
    frames[kept++] = address - executable.base + (address == interrupted ? 1 : 0);
  }
  return frames;
}

}  // namespace gpulab::standin
