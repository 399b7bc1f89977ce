// The functions that the driver supplies on a real GPU: those behind printf and assert, and any
// that the platform has.
#pragma once

#include "emulator/caller.hpp"
#include "emulator/decode/reader.hpp"

namespace gpulab::emulator {

Action decode_system_call(Reader& reader, const std::string& name, const CallSite& site);

}  // namespace gpulab::emulator
