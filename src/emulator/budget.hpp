// Limits on emulation. They are counted in effort and not in seconds, so that a verdict does not
// depend on the machine.
#pragma once

#include "core/geometry.hpp"

namespace gpulab::emulator {

// An instruction costs one unit of effort. Watching memory costs these on top.
inline constexpr Index shared_access_effort = 3;
inline constexpr Index global_access_effort = 12;

// About what one core of an ordinary machine gets through.
inline constexpr double effort_per_second = 20e6;

struct Budget {
  double seconds = 60;

  Index total() const { return static_cast<Index>(seconds * effort_per_second); }

  // A block that takes a thirtieth of all there is, is taken to be in an endless loop.
  Index per_block() const { return total() / 30; }
};

}  // namespace gpulab::emulator
