#pragma once

#include <map>

#include "emulator/observers/origin.hpp"

namespace gpulab::emulator {

// Which bytes of one warp's stacks hold undefined values.
class UndefinedStacks {
 public:
  bool are_all_defined() const { return count_ == 0; }
  // The lanes in which none of these bytes is defined.
  LaneMask lanes_of(FrameSlot slot) const;
  // Of the undefined value that was stored there, if one was.
  Origin at(u32 offset, int lane) const;

  void open_frame(const Activation& call, LaneMask lanes);
  void define(FrameSlot slot, LaneMask lanes) { mark(slot, lanes, 0); }
  void set(FrameSlot slot, int lane, const Origin& origin);
  void copy(FrameSlot to, u32 from, LaneMask lanes);

 private:
  void mark(FrameSlot slot, LaneMask lanes, LaneMask undefined);

  std::vector<LaneMask> lanes_;  // By byte.
  Index count_ = 0;              // Of the bytes that have any.
  Lanes<std::map<u32, Origin>> stored_;
};

}  // namespace gpulab::emulator
