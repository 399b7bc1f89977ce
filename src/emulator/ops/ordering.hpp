// The modifiers by which a memory instruction takes part in synchronisation.
#pragma once

#include "emulator/decode/reader.hpp"

namespace gpulab::emulator {

inline FenceScope take_scope(Reader& reader) {
  const auto scope = reader.take_any({"cta", "cluster", "gpu", "sys", "gl"});
  return scope == 0 ? FenceScope::block : FenceScope::device;
}

// .release is a fence before the access. .acquire needs nothing, because the race checker lets
// every strong read acquire.
struct MemoryOrder {
  Strength strength = Strength::plain;
  bool releases = false;
  FenceScope scope = FenceScope::device;

  explicit MemoryOrder(Reader& reader)
      : releases(reader.take_any({"release", "acq_rel"}).has_value()) {
    if (releases || reader.take_any({"volatile", "relaxed", "acquire"}))
      strength = Strength::strong;
    reader.take("weak");
    scope = take_scope(reader);
  }

  void release(Warp& warp) const {
    if (releases) warp.launch().notify(&Observer::fenced, warp, warp.active(), scope);
  }
};

}  // namespace gpulab::emulator
