// Where an undefined value came from, and how that is told.
#pragma once

#include "emulator/launch.hpp"

namespace gpulab::emulator {

struct Origin {
  enum class Kind : u8 { defined, variable, local_array, memory, exited_lane, unnamed_lane };

  Kind kind = Kind::defined;
  bool is_computed = false;  // Not merely copied.
  bool is_masked = false;    // Some of its bits have just been cleared.
  u8 width = 0;
  Pc pc = no_pc;   // That read it; for a variable, the first that did more than copy it.
  u32 thread = 0;  // In the block.
  u32 detail = 0;  // The offset in the region, or the lane.
  const Region* region = nullptr;

  explicit operator bool() const { return kind != Kind::defined; }
};

// `use` is such as "a branch", and is made by the warp's present instruction.
void report_undefined(const Origin& origin, const Warp& warp, std::string_view use);

// For an access that can only be a use of the bytes, such as an atomic addition.
void report_unwritten(const Access& access, int lane);

}  // namespace gpulab::emulator
