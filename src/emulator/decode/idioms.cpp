#include "emulator/decode/idioms.hpp"

namespace gpulab::emulator {
namespace {

bool writes_or_waits(const Op& op) {
  const ptx::Instruction& instruction = *op.instruction;
  const std::string& opcode = instruction.opcode;
  if (opcode == "st") return !instruction.has("local") && !instruction.has("param");
  return opcode == "atom" || opcode == "red" ||
         (opcode.starts_with("bar") && !instruction.has("warp"));
}

// The ops after the load, up to the first that writes or is a barrier.
Pc end_of_sequel(const std::vector<Op>& ops, Pc load) {
  return std::find_if(ops.begin() + load, ops.end() - 1, writes_or_waits) - ops.begin();
}

bool is_guess(const std::vector<Op>& ops, Pc load) {
  const ptx::Instruction& next = *ops[end_of_sequel(ops, load)].instruction;
  return next.has("cas") || next.has("min") || next.has("max");
}

// Its value ends a loop that writes nothing, as in `while (!flag);`.
bool waits(const std::vector<Op>& ops, Pc load, const std::set<u32>& fed) {
  const auto is_decided = [&](const Op& op) { return op.guard && fed.contains(op.guard->plane); };
  for (Pc pc = load, end = end_of_sequel(ops, load); pc < end; ++pc) {
    if (ops[pc].targets.empty() || ops[pc].targets.front() > load) continue;
    if (std::any_of(&ops[ops[pc].targets.front()], &ops[pc + 1], is_decided)) return true;
  }
  return false;
}

// Its value is stored nowhere, as in `if (found) return;`.
bool only_branches(const std::vector<Op>& ops, const std::set<u32>& fed, const Readers& readers) {
  return std::ranges::all_of(fed, [&](u32 plane) {
    return std::ranges::all_of(readers.of({plane}), [&](Pc pc) {
      const Op& op = ops[pc];
      return op.addresses.empty() || (op.guard && op.guard->plane == plane);
    });
  });
}

bool is_compared(const std::vector<Op>& ops, const std::set<u32>& fed, const Readers& readers) {
  return std::ranges::any_of(fed, [&](u32 plane) {
    return std::ranges::any_of(readers.of({plane}),
                               [&](Pc pc) { return ops[pc].instruction->opcode == "setp"; });
  });
}

Purpose purpose_of_atomic(const ptx::Instruction& atomic) {
  if (atomic.has("cas") || atomic.has("exch")) return Purpose::swap;
  return atomic.has("add") || atomic.has("inc") || atomic.has("dec") ? Purpose::sum
                                                                     : Purpose::bound;
}

}  // namespace

void find_purposes(Code& code, Pc begin, const Readers& readers) {
  std::vector<Op>& ops = code.ops;
  std::vector<Pc> volatile_loads, waiting_loads;
  for (Pc pc = begin; pc < ops.size(); ++pc) {
    Op& op = ops[pc];
    const ptx::Instruction& instruction = *op.instruction;
    if (instruction.opcode == "atom" || instruction.opcode == "red")
      op.purpose = purpose_of_atomic(instruction);
    if (instruction.opcode == "mbarrier") op.purpose = Purpose::swap;
    if (instruction.opcode == "atom" ||
        (op.flow == Flow::loads &&
         (instruction.has("volatile") || instruction.has("relaxed") || instruction.has("acquire"))))
      op.tests_flag = is_compared(ops, readers.planes_fed_by(pc), readers);
    if (op.flow != Flow::loads) continue;
    if (is_guess(ops, pc)) op.purpose = Purpose::guess;
    if (!instruction.has("volatile")) continue;

    volatile_loads.push_back(pc);
    const std::set<u32> fed = readers.planes_fed_by(pc);
    if (waits(ops, pc, fed)) waiting_loads.push_back(pc);
    // An element of a shared array that is compared is data, as in a reduction to the maximum.
    const bool may_be_flag =
        !instruction.has("shared") || !instruction.operands.back().name.starts_with('%');
    if (may_be_flag && only_branches(ops, fed, readers)) op.purpose = Purpose::signal;
  }
  // The first turn of a loop that waits is often written before it.
  for (const Pc load : volatile_loads) {
    const auto is_alike = [&](Pc other) {
      return ops[load].source == ops[other].source ||
             ops[load].addresses[0].plane == ops[other].addresses[0].plane;
    };
    if (std::ranges::any_of(waiting_loads, is_alike)) ops[load].purpose = Purpose::wait;
  }
}

}  // namespace gpulab::emulator
