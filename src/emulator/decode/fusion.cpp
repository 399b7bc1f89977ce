#include "emulator/decode/fusion.hpp"

#include <set>

#include "emulator/ordinary_access.hpp"
#include "emulator/vectorised.hpp"

namespace gpulab::emulator {
namespace {

void find_stretches(std::vector<Op>& ops) {
  std::vector<bool> is_entered(ops.size() + 1);
  for (const Op& op : ops) {
    for (const Pc target : op.targets) is_entered[target] = true;
    if (!op.targets.empty() && op.rejoin != no_pc) is_entered[op.rejoin] = true;
  }
  // The last instruction is a return.
  for (Pc pc = ops.size() - 1; pc-- > 0;) {
    if (ops[pc].is_plain && !ops[pc].guard)
      ops[pc].stretch = 1 + (is_entered[pc + 1] ? 0 : ops[pc + 1].stretch);
  }
}

bool loads_shared_words(const Op& op) {
  const ptx::Instruction& instruction = *op.instruction;
  const std::size_t words = instruction.has("v4") ? 4 : instruction.has("v2") ? 2 : 1;
  return instruction.opcode == "ld" && instruction.has("shared") &&
         instruction.modifiers.back().ends_with("32") &&
         instruction.operands[1].name.starts_with('%') && op.results.size() == words &&
         std::ranges::none_of(op.results, [](const auto& result) { return result.second.is_wide; });
}

s64 offset_of(const Op& load) { return load.instruction->operands[1].value; }

// The loads that can be moved up to `first`: nothing between is a store, or uses their results.
LoadFamily family_of(const std::vector<Op>& ops, Pc first, const std::vector<bool>& is_taken) {
  constexpr u32 farthest = 256;
  const Op& leader = ops[first];
  LoadFamily family;
  std::set<u32> used;
  for (Pc pc = first;
       pc < first + std::min(leader.stretch, farthest) && ops[pc].instruction->opcode != "st";
       ++pc) {
    const Op& op = ops[pc];
    const auto writes = [&](const auto& is_chosen) {
      return std::ranges::any_of(
          op.results, [&](const auto& result) { return is_chosen(result.second.plane); });
    };
    if (writes([&](u32 plane) { return plane == leader.addresses[0].plane; })) break;
    const bool is_alike =
        loads_shared_words(op) && op.addresses[0].plane == leader.addresses[0].plane &&
        op.results.size() == leader.results.size() && op.source == leader.source &&
        op.base == leader.base && op.purpose == leader.purpose;
    const s64 distance = is_alike ? offset_of(op) - offset_of(leader) : 0;
    if (is_alike && !is_taken[pc] && distance % (4 * std::ssize(op.results)) == 0 &&
        std::abs(distance) < 1 << 18 && !writes([&](u32 plane) { return used.contains(plane); })) {
      LoadFamily::Member& member =
          family.members.emplace_back(LoadFamily::Member{pc, static_cast<s32>(distance)});
      for (std::size_t k = 0; k < op.results.size(); ++k)
        member.results.at(k) = op.results[k].second;
      family.lowest = std::min(family.lowest, member.distance);
      family.highest = std::max(family.highest, member.distance);
    }
    for (const Reg reg : op.sources) used.insert(reg.plane);
    for (const Reg reg : op.addresses) used.insert(reg.plane);
    for (const auto& [operand, reg] : op.results) used.insert(reg.plane);
  }
  return family;
}

bool load_together(Warp& warp, const LoadFamily& family, const Intent& intent, const Place& place) {
  Launch& launch = warp.launch();
  if (launch.follower != nullptr || launch.tracer != nullptr || launch.access_observer == nullptr)
    return false;
  const OrdinaryAccess access(warp, intent, place, &family);
  if (!access.found() || !launch.access_observer->accepts_family(access.first())) return false;
  launch.effort += shared_access_effort * std::ssize(family.members);
  for (const LoadFamily::Member& member : family.members) {
    for (u32 k = 0; k < intent.width / 4; ++k)
      warp.write(member.results[k], access.get_all<u32>(k, member.distance));
  }
  return true;
}

}  // namespace

void fuse(Code& code) {
  std::vector<Op>& ops = code.ops;
  find_stretches(ops);
  std::vector<bool> is_taken(ops.size());
  std::array<Pc, 64> busy_until{};  // For each bit of Warp::families_loaded.
  for (Pc pc = 0; pc < ops.size(); ++pc) {
    auto* const slot = std::ranges::find_if(busy_until, [&](Pc last) { return last <= pc; });
    if (ops[pc].stretch == 0 || is_taken[pc] || !loads_shared_words(ops[pc]) ||
        slot == busy_until.end())
      continue;
    LoadFamily family = family_of(ops, pc, is_taken);
    if (family.members.size() < 2) continue;

    *slot = family.members.back().pc;
    const u64 flag = u64{1} << (slot - busy_until.begin());
    for (const LoadFamily::Member& member : std::span(family.members).subspan(1)) {
      is_taken[member.pc] = true;
      ops[member.pc].run = [flag, alone = ops[member.pc].run](Warp& warp) {
        if ((warp.families_loaded & flag) == 0) alone(warp);
      };
    }
    const Intent intent{ptx::Space::shared, AccessKind::load,
                        static_cast<u32>(4 * ops[pc].results.size())};
    ops[pc].run = vectorised([=, place = Place{ops[pc].addresses[0], offset_of(ops[pc])},
                              alone = ops[pc].run](Warp& warp) {
      warp.families_loaded |= flag;
      if (load_together(warp, family, intent, place)) return;
      warp.families_loaded &= ~flag;
      alone(warp);
    });
  }
}

}  // namespace gpulab::emulator
