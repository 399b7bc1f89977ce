#include "emulator/observers/undefined.hpp"

#include "emulator/block.hpp"

namespace gpulab::emulator {

UndefinedValues::WarpState& UndefinedValues::state_of(const Warp& warp) {
  return blocks_[warp.block().slot()].warps[warp.index()];
}

void UndefinedValues::block_started(const Block& block) {
  blocks_.resize(std::max(blocks_.size(), block.slot() + 1));
  BlockState& state = blocks_[block.slot()];
  state.warps.resize(block.warps().size());
  state.shared.clear();
  for (const Warp& warp : block.warps()) {
    state_of(warp).registers.reset(launch_.code.planes);
    entered(warp, warp.paths().live(), *warp.paths().current().activation);
  }
}

void UndefinedValues::entered(const Warp& warp, LaneMask lanes, const Activation& call) {
  if (call.frame_end() == 0 && call.routine->unset_planes.empty()) return;
  WarpState& state = state_of(warp);
  for (const int lane : each(lanes)) {
    const Origin unset{.kind = Origin::Kind::variable,
                       .thread = static_cast<u32>(warp.thread(lane))};
    for (const u32 plane : call.routine->unset_planes) state.registers.set(plane, lane, unset);
  }
  state.stacks.open_frame(call, lanes);
}

// The outer call gets its registers back, and what was known of them is lost.
void UndefinedValues::returned(const Warp& warp, LaneMask lanes, const Activation& call) {
  for (u32 k = 0; k < call.saved.size(); ++k)
    state_of(warp).registers.define(call.routine->first_plane + k, lanes);
}

void UndefinedValues::decide(const Warp& warp, Reg reg, LaneMask lanes, std::string_view use) {
  const UndefinedRegisters& registers = state_of(warp).registers;
  if (const LaneMask undefined = registers.lanes_of(reg.plane) & lanes)
    report_undefined(registers.at(reg.plane, first_lane(undefined)), warp, use);
}

void UndefinedValues::step(const Warp& warp, const Op& op, LaneMask on_path) {
  WarpState& state = state_of(warp);
  const LaneMask active = warp.active();
  if (op.guard) decide(warp, *op.guard, on_path, "a branch");
  for (const Reg address : op.addresses) decide(warp, address, active, "an address");
  if (op.flow == Flow::decides || op.flow == Flow::exchanges) {
    for (const Reg source : op.sources)
      decide(warp, source, active, op.addresses.empty() ? "a branch" : "a store");
  } else if (op.flow == Flow::shuffles) {
    const u32 plane = op.sources.front().plane;
    state.offering = (state.offering & ~active) | (state.registers.lanes_of(plane) & active);
    for (const int lane : each(state.offering & active))
      state.offered[lane] = state.registers.at(plane, lane);
    // The result is written later, and may replace the offer.
    if (op.results.size() > 1) state.registers.define(op.results.back().second.plane, active);
    return;
  } else if (op.flow != Flow::stores && op.flow != Flow::loads) {
    return state.registers.pass_on(warp, op);
  }
  for (const auto& [operand, result] : op.results) state.registers.define(result.plane, active);
}

void UndefinedValues::shuffled(const Shuffled& shuffle) {
  const Warp& warp = shuffle.warp;
  WarpState& state = state_of(warp);
  if (state.registers.count() == 0) state.offering = 0;
  if (state.registers.count() == 0 && shuffle.without_source == 0) return;
  const Reg which_lane = launch_.code.ops[shuffle.pc].sources[1];
  for (const int lane : each(shuffle.lanes)) {
    const int source = shuffle.sources[lane];
    Origin origin = state.registers.at(which_lane.plane, lane);
    if (!origin && has(shuffle.without_source, lane)) {
      origin = {.kind = has(warp.paths().live(), source) ? Origin::Kind::unnamed_lane
                                                         : Origin::Kind::exited_lane,
                .is_computed = true,
                .pc = shuffle.pc,
                .thread = static_cast<u32>(warp.thread(lane)),
                .detail = static_cast<u32>(source)};
    } else if (!origin && has(state.offering, source)) {
      origin = state.offered[source];
    }
    state.registers.set(shuffle.result.plane, lane, origin);
  }
}

void UndefinedValues::accessed(const Access& access) {
  if (!access.region->is_all_written()) follow_memory(access);
  if (access.kind != AccessKind::store || count_in(*access.warp) == 0) return;
  if (const Op& op = launch_.code.ops[access.pc]; op.flow == Flow::stores) store(access, op);
}

bool UndefinedValues::accepts_family(const Access& first) {
  const auto is_written = [&](const LoadFamily::Member& member) {
    return first.region->are_written(
        make_lanes([&](int i) { return first.offsets[i] + member.distance; }), first.width, 4);
  };
  return first.region->is_all_written() || std::ranges::all_of(first.family->members, is_written);
}

[[gnu::noinline]] void UndefinedValues::follow_memory(const Access& access) {
  const bool is_watched = access.space() == ptx::Space::shared || watching_ == Watching::everything;
  if (!is_watched || access.stage == Stage::issued) return;
  Region& region = *access.region;
  const Op& op = launch_.code.ops[access.pc];
  const bool is_plainly_defined =
      access.reads() && access.shape != nullptr &&
      region.are_written(access.offsets, access.width,
                         access.width / std::max<u32>(1, op.results.size()));
  if (access.reads() && !is_plainly_defined) load(access, op);
  if (!access.writes()) return;
  if (access.is_one_row()) return region.mark_written(access.offsets[0], 4 * warp_size);
  for (const int lane : each(access.lanes)) region.mark_written(access.offsets[lane], access.width);
}

// A value that is partly written passes: compilers load padding, and lanes that nobody uses.
void UndefinedValues::load(const Access& access, const Op& op) {
  const Warp& warp = *access.warp;
  const bool is_followed = op.flow == Flow::loads || op.flow == Flow::exchanges;
  const auto count =
      static_cast<u32>(is_followed ? std::max<std::size_t>(1, op.results.size()) : 1);
  const u32 width = access.width / count;
  for (const int lane : each(access.lanes)) {
    for (u32 k = 0, offset = access.offsets[lane]; k < count; ++k, offset += width) {
      if (access.region->is_any_written(offset, width)) continue;
      const auto& stored = blocks_[warp.block().slot()].shared;
      const auto known = access.space() == ptx::Space::shared ? stored.find(offset) : stored.end();
      if (!is_followed) {
        known != stored.end() ? report_undefined(known->second, warp, "a result")
                              : report_unwritten(access, lane);
      } else if (k < op.results.size()) {
        state_of(warp).registers.set(
            op.results[k].second.plane, lane,
            known != stored.end()
                ? known->second
                : Origin{Origin::Kind::memory, false, false, static_cast<u8>(width),
                         warp.users_pc(), static_cast<u32>(warp.thread(lane)), offset,
                         access.region});
      }
    }
  }
}

[[gnu::noinline]] void UndefinedValues::store(const Access& access, const Op& op) {
  const Warp& warp = *access.warp;
  const UndefinedRegisters& registers = state_of(warp).registers;
  const auto width = static_cast<u32>(access.width / op.sources.size());
  for (u32 k = 0; k < op.sources.size(); ++k) {
    for (const int lane : each(registers.lanes_of(op.sources[k].plane) & access.lanes)) {
      const Origin origin = registers.at(op.sources[k].plane, lane);
      const u32 offset = access.offsets[lane] + k * width;
      if (access.space() == ptx::Space::shared) {
        access.region->mark_unwritten(offset, width);
        blocks_[warp.block().slot()].shared[offset] = origin;
      } else if (origin.is_computed || !op.stores_aggregate ||
                 origin.kind == Origin::Kind::memory) {
        report_undefined(origin, warp, "a store");
      }
    }
  }
}

void UndefinedValues::stack_accessed(const StackAccess& access) {
  const WarpState& state = state_of(access.warp);
  if (state.stacks.are_all_defined() && state.registers.count() == 0) return;
  // Mostly all lanes use the same offset, and one turn settles them.
  for (LaneMask rest = access.lanes; rest != 0;) {
    const u32 offset = access.offsets[first_lane(rest)];
    const LaneMask alike = rest & lanes_where([&](int i) { return access.offsets[i] == offset; });
    use_stack(access, alike, offset);
    rest &= ~alike;
  }
}

void UndefinedValues::use_stack(const StackAccess& access, LaneMask lanes, u32 offset) {
  const Warp& warp = access.warp;
  const Op& op = launch_.code.ops[warp.pc()];
  WarpState& state = state_of(warp);
  if (access.kind == AccessKind::store) {
    state.stacks.define({offset, access.width}, lanes);
    const auto count = static_cast<u32>(op.flow == Flow::stores ? op.sources.size() : 0);
    for (u32 k = 0; k < count; ++k) {
      const u32 plane = op.sources[k].plane;
      const FrameSlot part{offset + k * access.width / count, access.width / count};
      for (const int lane : each(state.registers.lanes_of(plane) & lanes))
        state.stacks.set(part, lane, state.registers.at(plane, lane));
    }
    return;
  }
  const bool is_followed = op.flow == Flow::loads;
  const auto count = static_cast<u32>(is_followed ? op.results.size() : 1);
  for (u32 k = 0; k < count; ++k) {
    const FrameSlot part{offset + k * access.width / count, access.width / count};
    for (const int lane : each(state.stacks.lanes_of(part) & lanes)) {
      Origin origin = state.stacks.at(part.offset, lane);
      if (!origin) {
        origin = {.kind = Origin::Kind::local_array,
                  .pc = warp.users_pc(),
                  .thread = static_cast<u32>(warp.thread(lane))};
      }
      is_followed ? state.registers.set(op.results[k].second.plane, lane, origin)
                  : report_undefined(origin, warp, "what is printed");
    }
  }
}

void UndefinedValues::stack_copied(const Warp& warp, LaneMask lanes, FrameSlot to, u32 from) {
  state_of(warp).stacks.copy(to, from, lanes);
}

}  // namespace gpulab::emulator
