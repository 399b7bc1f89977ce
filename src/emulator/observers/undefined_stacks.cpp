#include "emulator/observers/undefined_stacks.hpp"

#include "emulator/paths.hpp"

namespace gpulab::emulator {

LaneMask UndefinedStacks::lanes_of(FrameSlot slot) const {
  LaneMask undefined = all_lanes;
  for (u32 k = 0; k < slot.bytes; ++k) undefined &= lanes_[slot.offset + k];
  return undefined;
}

Origin UndefinedStacks::at(u32 offset, int lane) const {
  const auto known = stored_[lane].find(offset);
  return known != stored_[lane].end() ? known->second : Origin{};
}

void UndefinedStacks::open_frame(const Activation& call, LaneMask lanes) {
  lanes_.resize(std::max<std::size_t>(lanes_.size(), call.frame_end()));
  define({call.frame, call.routine->frame_bytes}, lanes);
  for (const FrameSlot local : call.routine->locals)
    mark({call.frame + local.offset, local.bytes}, lanes, lanes);
  for (const int lane : each(lanes))
    stored_[lane].erase(stored_[lane].lower_bound(call.frame), stored_[lane].end());
}

void UndefinedStacks::set(FrameSlot slot, int lane, const Origin& origin) {
  mark(slot, bit(lane), bit(lane));
  stored_[lane][slot.offset] = origin;
}

void UndefinedStacks::copy(FrameSlot to, u32 from, LaneMask lanes) {
  for (u32 k = 0; k < to.bytes; ++k) {
    const LaneMask undefined = lanes_[from + k] & lanes;
    mark({to.offset + k, 1}, lanes, undefined);
    for (const int lane : each(undefined)) {
      if (const Origin origin = at(from + k, lane)) stored_[lane][to.offset + k] = origin;
    }
  }
}

void UndefinedStacks::mark(FrameSlot slot, LaneMask lanes, LaneMask undefined) {
  for (LaneMask& byte : std::span(lanes_).subspan(slot.offset, slot.bytes)) {
    count_ -= byte != 0 ? 1 : 0;
    byte = (byte & ~lanes) | undefined;
    count_ += byte != 0 ? 1 : 0;
  }
}

}  // namespace gpulab::emulator
