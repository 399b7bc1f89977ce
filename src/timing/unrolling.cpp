#include "timing/unrolling.hpp"

#include <map>
#include <set>

namespace gpulab::timing {
namespace {

constexpr int turns_in_a_round = 4;
constexpr int most_arithmetic = 23;  // With the counter and its test.

bool steps_by_constant(const emulator::Op& op) {
  const auto& operands = op.instruction->operands;
  return op.instruction->opcode == "add" && operands[0].name == operands[1].name &&
         operands[2].kind == ptx::Operand::Kind::integer;
}

bool is_unrolled(std::span<const emulator::Op> body, std::span<const MachineOp> lowered) {
  const auto is_plain = [](const MachineOp& op) {
    return op.role <= Role::shuffle || op.role == Role::barrier;
  };
  const auto arithmetic =
      std::ranges::count_if(lowered, [](const MachineOp& op) { return !op.accesses_memory(); });
  if (body.front().instruction->follows_pragma || arithmetic > most_arithmetic + 1 ||
      !std::all_of(lowered.begin(), lowered.end() - 1, is_plain))
    return false;

  const auto writes = [](const emulator::Op& op, emulator::Reg reg) {
    return !op.results.empty() && op.results[0].second.plane == reg.plane;
  };
  const auto test = std::ranges::find_if(
      body, [&](const emulator::Op& op) { return writes(op, *body.back().guard); });
  return test != body.end() && std::ranges::any_of(body, [&](const emulator::Op& op) {
           return steps_by_constant(op) && !test->sources[0].is_wide &&
                  writes(op, test->sources[0]);
         });
}

// Each copy has its own registers for what it does not hand on to the next turn.
void copy_turn(const emulator::Code& code, Pc first, Pc branch, std::vector<MachineOp>& ops,
               u32& planes) {
  std::set<u32> carried;
  std::map<u32, u32> renamed;
  for (Pc pc = first; pc <= branch; ++pc) {
    MachineOp copy = ops[pc];
    for (u32& plane : copy.reads)
      renamed.contains(plane) ? void(plane = renamed[plane]) : void(carried.insert(plane));
    if (copy.base && renamed.contains(*copy.base)) copy.base = renamed[*copy.base];
    for (u32& plane : copy.writes) {
      if (!carried.contains(plane)) plane = renamed[plane] = planes++;
    }
    const auto& guard = code.ops[branch].guard;
    const bool is_test = guard && copy.writes.size() == 1 && ops[pc].writes[0] == guard->plane;
    if (pc == branch || is_test || steps_by_constant(code.ops[pc]))
      copy = {.role = Role::merged, .origin = pc};
    ops[pc].copies.push_back(ops.size());
    ops.push_back(std::move(copy));
  }
}

}  // namespace

u32 unroll_loops(const emulator::Code& code, std::vector<MachineOp>& ops) {
  u32 planes = code.planes;
  for (Pc branch = 0; branch < code.ops.size(); ++branch) {
    const emulator::Op& back = code.ops[branch];
    if (!back.guard || back.targets.size() != 1 || back.targets[0] >= branch ||
        back.instruction->opcode != "bra")
      continue;
    const Pc first = back.targets[0];
    if (!is_unrolled(std::span(code.ops).subspan(first, branch + 1 - first),
                     std::span(ops).subspan(first, branch + 1 - first)))
      continue;
    for (int turn = 1; turn < turns_in_a_round; ++turn) copy_turn(code, first, branch, ops, planes);
    ops[branch].ends_turn = true;
  }
  return planes;
}

}  // namespace gpulab::timing
