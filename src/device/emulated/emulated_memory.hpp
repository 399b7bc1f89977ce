// The emulated device's buffers, of every kind of Memory.
#pragma once

#include "device/device.hpp"
#include "timing/lazy_memory.hpp"

namespace gpulab {

class EmulatedMemory {
 public:
  explicit EmulatedMemory(emulator::GlobalMemory& memory) : lazy(memory), memory_(memory) {}

  // Memory of the host's is known by its real address, so that host code can use it.
  Address allocate(const BufferLayout& layout);
  void release(Address buffer);

  struct OnHost {
    Memory kind;
    ZeroedArray<std::byte> bytes;
    Processor holder = Processor::cpu;  // Of unified memory.
  };
  // Null for the device's own memory.
  OnHost* on_host(Address address);

  timing::LazyMemory lazy;

 private:
  emulator::GlobalMemory& memory_;
  std::map<Address, OnHost> on_host_;
};

}  // namespace gpulab
