// Finds instructions that can be run together, which changes nothing but the emulator's speed.
//
// A stretch is run without a look at the warp's paths between its instructions. A family is the
// loads of a stretch that read shared memory at fixed distances from one address, as an unrolled
// loop over a tile does. Its first member makes them all, and has them checked as one.
#pragma once

#include "emulator/code.hpp"

namespace gpulab::emulator {

void fuse(Code& code);

}  // namespace gpulab::emulator
