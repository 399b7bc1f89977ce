// The modifiers by which a memory instruction takes part in synchronisation.
#pragma once

#include "emulator/decode/reader.hpp"

namespace gpulab::emulator {

inline FenceScope take_scope(Reader& reader) {
  const auto scope = reader.take_any({"cta", "cluster", "gpu", "sys", "gl"});
  return scope == 0 ? FenceScope::block : FenceScope::device;
}

// .release is a fence before the access, and .acquire one after it.
struct MemoryOrder {
  Strength strength = Strength::plain;
  bool releases = false;
  bool acquires = false;
  FenceScope scope = FenceScope::device;

  explicit MemoryOrder(Reader& reader, bool is_atomic = false) {
    const bool both = reader.take("acq_rel");
    releases = both || reader.take("release");
    acquires = both || reader.take("acquire");
    scope = take_scope(reader);
    reader.take("weak");
    if (reader.take("relaxed") || releases || acquires || is_atomic) {
      strength = scope == FenceScope::block ? Strength::block : Strength::device;
    } else if (reader.take("volatile")) {
      strength = Strength::is_volatile;
    }
  }

  void release(Warp& warp) const {
    if (releases) warp.launch().notify(&Observer::fenced, warp, warp.active(), scope);
  }
};

}  // namespace gpulab::emulator
