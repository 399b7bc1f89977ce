#include "timing/loop_skipper.hpp"

#include <cmath>
#include <set>

namespace gpulab::timing {
namespace {

using emulator::Op;
using emulator::Reg;

// The rest of the block does not need it, and it stays inside the loop.
bool may_be_skipped(const Op& op, Pc pc, Pc branch) {
  const ptx::Instruction& instruction = *op.instruction;
  const std::string& name = instruction.opcode;
  if (name == "bra") return op.targets.front() > pc && op.targets.front() <= branch;
  if (name == "st" || name == "red" || name == "atom")
    return instruction.has("global") && !op.is_result_used;
  return !op.leaves && op.purpose != emulator::Purpose::wait &&
         std::ranges::count(std::array{"bar", "barrier", "call", "brx", "cp", "mbarrier"}, name) ==
             0;
}

bool is_linear(const Op& op) {
  const std::string& name = op.instruction->opcode;
  const bool is_integer = std::ranges::none_of(
      op.instruction->modifiers, [](const std::string& word) { return word.starts_with('f'); });
  return is_integer && (name == "add" || name == "sub" || name == "mov" || name == "cvt") &&
         op.results.size() == 1;
}

Index as_signed(u64 bits, Reg reg) {
  return reg.is_wide ? static_cast<Index>(bits) : static_cast<emulator::s32>(bits);
}

}  // namespace

LoopSkipper::LoopSkipper(const emulator::Code& code) {
  for (Pc pc = 0; pc < code.ops.size(); ++pc) loops_.push_back(loop_ending_at(code, pc));
}

std::optional<LoopSkipper::Loop> LoopSkipper::loop_ending_at(const emulator::Code& code,
                                                             Pc branch) {
  const Op& back = code.ops[branch];
  if (back.instruction->opcode != "bra" || !back.guard || back.targets.front() >= branch)
    return std::nullopt;
  Loop loop{back.targets.front()};
  std::map<u32, const Op*> writers;
  std::set<u32> irregular;
  for (Pc pc = loop.first; pc < branch; ++pc) {
    const Op& op = code.ops[pc];
    if (!may_be_skipped(op, pc, branch)) return std::nullopt;
    for (const auto& [operand, reg] : op.results) {
      if (!writers.try_emplace(reg.plane, &op).second || !is_linear(op))
        irregular.insert(reg.plane);
    }
  }
  const auto is_irregular = [&](Reg reg) { return irregular.contains(reg.plane); };
  for (std::size_t known = 0; std::exchange(known, irregular.size()) != irregular.size();) {
    for (const auto& [plane, op] : writers) {
      if (std::ranges::any_of(op->sources, is_irregular)) irregular.insert(plane);
    }
  }

  const Op* const test = writers[back.guard->plane];
  if (test == nullptr || test->instruction->opcode != "setp" || test->sources.size() != 2 ||
      std::ranges::any_of(test->sources, is_irregular))
    return std::nullopt;
  loop.counters = test->sources;
  for (const auto& [plane, op] : writers) {
    if (!irregular.contains(plane)) loop.counters.push_back(op->results.front().second);
  }
  return loop;
}

void LoopSkipper::at_end_of_turn(const Loop& loop, emulator::Warp& warp, WarpRecord& record) {
  constexpr int turns_to_watch = 4;
  if (watched_.record != &record || watched_.branch != warp.pc() || warp.active() == 0)
    watched_ = {&record, warp.pc(), std::vector<Values>(loop.counters.size()),
                std::vector<Values>(loop.counters.size())};
  ++watched_.steady_turns;
  for (std::size_t k = 0; k < loop.counters.size(); ++k) {
    const Values now = warp.read<u64>(loop.counters[k]);
    const Values step = emulator::make_lanes(
        [&](int i) -> u64 { return as_signed(now[i] - watched_.values[k][i], loop.counters[k]); });
    if (std::exchange(watched_.steps[k], step) != step) watched_.steady_turns = 0;
    watched_.values[k] = now;
  }
  if (watched_.steady_turns != turns_to_watch) return;

  const Index skipped = turns_left(loop, warp.active()) - 2;
  if (skipped <= 0) return;
  for (std::size_t k = 0; k < loop.counters.size(); ++k)
    warp.write(loop.counters[k], emulator::make_lanes([&](int i) {
                 return watched_.values[k][i] + skipped * watched_.steps[k][i];
               }));
  const double growth =
      static_cast<double>(skipped) / static_cast<double>(record.executed[warp.pc()]);
  for (Pc pc = loop.first; pc <= warp.pc(); ++pc) {
    const Index more = std::llround(growth * static_cast<double>(record.executed[pc]));
    record.executed[pc] += more;
    record.instructions += more;
  }
}

// Until the two sides of the test meet, for the lane in which that comes first.
Index LoopSkipper::turns_left(const Loop& loop, emulator::LaneMask lanes) const {
  const bool is_wide = loop.counters[0].is_wide && loop.counters[1].is_wide;
  Index fewest = std::numeric_limits<Index>::max();
  for (const int lane : emulator::each(lanes)) {
    const Index gap =
        as_signed(watched_.values[1][lane] - watched_.values[0][lane], {.is_wide = is_wide});
    const auto closing = static_cast<Index>(watched_.steps[0][lane] - watched_.steps[1][lane]);
    fewest = std::min(fewest, closing == 0 ? 0 : gap / closing);
  }
  return fewest;
}

}  // namespace gpulab::timing
