// What the CUDA driver does for kernels while they run.
#pragma once

#include <functional>

#include "emulator/caller.hpp"
#include "emulator/texture.hpp"

namespace gpulab::emulator {

// An access to global memory that is in no buffer.
struct StrayAccess {
  const Warp& warp;
  int lane;
  Pc pc;
  AccessKind kind;
  Address address;
};

// Runs for one thread, and gives what the function returns.
using DeviceFunction = std::function<u64(const Caller&)>;

class DeviceLibrary {
 public:
  virtual ~DeviceLibrary() = default;

  // One such as malloc. Empty if there is none of that name.
  virtual DeviceFunction function_named(const std::string& name) = 0;
};

// Only a whole program has the rest. A lone kernel is refused if it needs it.
class Platform : public DeviceLibrary {
 public:
  // Null unless `handle` is that of a texture object.
  virtual const Texture* texture(u64 handle) const = 0;
  // True if it has reported the access itself, and the kernel is to go on. It may throw Halt.
  virtual bool explains_stray(const StrayAccess& access) = 0;
  // Called often, with the share of the launch that is done. It may throw.
  virtual void progressed(double share) = 0;
};

}  // namespace gpulab::emulator
