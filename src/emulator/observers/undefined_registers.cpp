#include "emulator/observers/undefined_registers.hpp"

#include <utility>
#include "emulator/warp.hpp"

namespace gpulab::emulator {

void UndefinedRegisters::reset(u32 planes) {
  if (std::exchange(count_, 0) != 0) std::ranges::fill(lanes_, 0);
  lanes_.resize(planes);
  origins_.resize(planes);
}

void UndefinedRegisters::set(u32 plane, int lane, const Origin& origin) {
  if (!origin || plane == sink.plane) return define(plane, bit(lane));
  if (!origins_[plane]) origins_[plane] = std::make_unique<Lanes<Origin>>();
  (*origins_[plane])[lane] = origin;
  count_ += lanes_[plane] == 0 ? 1 : 0;
  lanes_[plane] |= bit(lane);
}

void UndefinedRegisters::define(u32 plane, LaneMask lanes) {
  if (lanes_[plane] == 0) return;
  lanes_[plane] &= ~lanes;
  if (lanes_[plane] == 0) --count_;
}

Origin UndefinedRegisters::passed_by(const Warp& warp, const Op& op, int lane) const {
  const auto is_defined = [&](Reg reg) { return !has(lanes_[reg.plane], lane); };
  const auto is_known_as = [&](u64 value) {
    return std::ranges::any_of(op.sources, [&](Reg reg) {
      return is_defined(reg) && warp.registers().at(reg, lane) == value;
    });
  };
  Reg source = *std::ranges::find_if_not(op.sources, is_defined);
  bool computes = true;
  switch (op.flow) {
    case Flow::copies: computes = false; break;
    case Flow::selects:
      computes = !is_defined(op.sources[2]);
      source = op.sources[computes ? 2 : warp.registers().at(op.sources[2], lane) != 0 ? 0 : 1];
      break;
    case Flow::conjoins:
    case Flow::masks:
    case Flow::disjoins:
      if (is_known_as(op.flow == Flow::disjoins ? 1 : 0)) return {};
      break;
    case Flow::merges:
      if (at(source.plane, lane).is_masked && std::ranges::any_of(op.sources, is_defined))
        return {};
      break;
    case Flow::packs:
      if (is_defined(op.sources[0]) || is_defined(op.sources[1])) return {};
      computes = false;
      break;
    default: break;
  }
  Origin origin = at(source.plane, lane);
  origin.is_computed |= computes;
  if (computes) origin.is_masked = op.flow == Flow::masks;
  if (computes && origin.pc == no_pc) origin.pc = warp.users_pc();
  return origin;
}

void UndefinedRegisters::pass_on(const Warp& warp, const Op& op) {
  LaneMask undefined = 0;
  for (const Reg source : op.sources) undefined |= lanes_[source.plane] & warp.active();
  for (const int lane : each(undefined)) {
    const Origin origin = passed_by(warp, op, lane);
    for (const auto& [operand, result] : op.results) set(result.plane, lane, origin);
  }
  for (const auto& [operand, result] : op.results) define(result.plane, warp.active() & ~undefined);
}

}  // namespace gpulab::emulator
