// The functions that the driver supplies on a real GPU: those behind printf and assert.
#pragma once

#include "emulator/decode/reader.hpp"

namespace gpulab::emulator {

// In the caller's frame.
struct CallSite {
  std::vector<FrameSlot> results, arguments;
};

Action decode_system_call(Reader& reader, const std::string& name, const CallSite& site);

}  // namespace gpulab::emulator
