#include "os/zeroed_array.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <new>

namespace gpulab {
namespace {

// Below this, calloc is quicker. Above it, calloc would refuse more than the machine has.
constexpr std::size_t least_mapped = 16 << 20;

}  // namespace

void ZeroedBytesDeleter::operator()(void* memory) const {
  if (bytes < least_mapped) return std::free(memory);
  munmap(memory, bytes);
}

ZeroedBytes allocate_zeroed(std::size_t bytes) {
  constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  void* const memory = bytes < least_mapped
                           ? std::calloc(bytes + 1, 1)
                           : mmap(nullptr, bytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (memory == nullptr || memory == MAP_FAILED) throw std::bad_alloc();
  return {memory, {bytes}};
}

}  // namespace gpulab
