#include "timing/lowering.hpp"

#include <map>

#include "timing/register_facts.hpp"

namespace gpulab::timing {
namespace {

class Lowering {
 public:
  Lowering(const emulator::Code& code, const GpuSpec& gpu, const Timings& timings)
      : code_(code),
        facts_(register_facts(code)),
        run_of_(code.ops.size()),
        has_absorbed_(code.ops.size()) {
    std::vector<bool> starts_run(code.ops.size() + 1);
    for (Pc pc = 0; pc < code.ops.size(); ++pc) {
      const emulator::Op& op = code.ops[pc];
      MachineOp& made = ops_.emplace_back(machine_op_of(op, gpu, timings));
      made.origin = pc;
      for (const u32 plane : registers_read_by(op)) {
        if (!facts_[plane].writers.empty()) made.reads.push_back(plane);
      }
      for (const auto& [operand, reg] : op.results) {
        if (!facts_[reg.plane].readers.empty()) made.writes.push_back(reg.plane);
      }
      for (const Pc target : op.targets) starts_run[target] = true;
      if (made.role == Role::branch || made.role == Role::barrier) starts_run[pc + 1] = true;
    }
    for (Pc pc = 1; pc < code.ops.size(); ++pc) run_of_[pc] = starts_run[pc] ? pc : run_of_[pc - 1];
  }

  std::vector<MachineOp> finish(Spills spills) {
    for (Pc pc = 0; pc < ops_.size(); ++pc) {
      if (ops_[pc].accesses_memory()) settle_access(pc);
      if (ops_[pc].role != Role::arithmetic) continue;
      if (converts_constant(pc)) {
        ops_[pc] = {.role = Role::merged, .origin = pc};
        continue;
      }
      if (name(pc) == "div" || name(pc) == "rem") share_reciprocal(pc);
      merge_into_readers(pc);
    }
    widen_shared_accesses();
    for (Pc pc = ops_.size(); pc-- > 0;) {
      if (name(pc) == "bra") settle_branch(pc);
    }
    for (const emulator::Routine& routine : code_.routines) settle_calls(routine);
    if (spills.stores > 0) spread(spills);
    return std::move(ops_);
  }

 private:
  const ptx::Instruction& instruction(Pc pc) const { return *code_.ops[pc].instruction; }
  const std::string& name(Pc pc) const { return instruction(pc).opcode; }
  bool is_real(Pc pc) const { return instruction(pc).has("f32") || instruction(pc).has("f64"); }
  bool ends_in_number(Pc pc) const { return instruction(pc).operands.back().name.empty(); }

  // A constant at a fixed address is an operand of the instruction that uses it.
  void settle_access(Pc pc) {
    MachineOp& op = ops_[pc];
    const auto& addresses = code_.ops[pc].addresses;
    op.is_uniform = !addresses.empty() && facts_[addresses.back().plane].is_uniform;
    if (name(pc) == "ld" || name(pc) == "st") {
      op.base = addresses.back().plane;
      op.offset = instruction(pc).operands[name(pc) == "ld" ? 1 : 0].value;
    }
    op.is_indirect = !addresses.empty() && facts_[addresses.back().plane].is_loaded;
    op.is_combined = op.role == Role::atomic && op.is_uniform && can_combine_lanes(pc);
    op.exchanges = instruction(pc).has("exch");
    op.retries = instruction(pc).has("cas") && is_in_loop(pc);
    if (op.space == ptx::Space::constant && op.reads.empty()) op.role = Role::merged;
  }

  // Whether ptxas makes one atomic of a whole warp's, if it knows that they share an address.
  bool can_combine_lanes(Pc pc) const {
    const ptx::Instruction& atomic = instruction(pc);
    if (ops_[pc].adds_floats || atomic.has("cas") || atomic.has("exch") || atomic.has("dec"))
      return false;
    // With the greatest bound, an increment never wraps early, and so is a sum.
    if (atomic.has("inc"))
      return ends_in_number(pc) && static_cast<u32>(atomic.operands.back().value) == ~u32{0};
    const bool is_wide = atomic.modifiers.back().ends_with("64");
    if (atomic.has("add")) return !is_wide || facts_[code_.ops[pc].sources.back().plane].is_uniform;
    return !is_wide && !code_.ops[pc].is_result_used;
  }

  // nvcc converts constants itself, except in inline assembly, as in the functions for halves.
  bool converts_constant(Pc pc) const {
    const auto is_fixed = [&](u32 plane) {
      const auto& writers = facts_[plane].writers;
      return writers.size() == 1 && ops_[writers[0]].role == Role::merged &&
             ops_[writers[0]].reads.empty() && writers[0] < pc;
    };
    return name(pc) == "cvt" && instruction(pc).scope != 0 &&
           std::ranges::all_of(ops_[pc].reads, is_fixed);
  }

  // Half of an integer division finds the divisor's reciprocal, which is then kept.
  void share_reciprocal(Pc pc) {
    if (is_real(pc) || ops_[pc].hold == ops_[pc].latency) return;
    const u32 divisor = code_.ops[pc].sources.back().plane;
    const auto& writers = facts_[divisor].writers;
    const bool is_first = reciprocals_.insert(divisor).second;
    const bool is_fixed = writers.empty() || (writers.size() == 1 &&
                                              run_of_[writers[0]] != run_of_[pc] && is_in_loop(pc));
    if (is_first && !is_fixed) return;
    MachineOp& op = ops_[pc];
    op.slots = op.hold = op.slots - 11;
    op.unit = Unit::integer;
    op.unit_cycles = op.slots * 1.2F;
    op.latency -= 65;
  }

  bool is_in_loop(Pc pc) const {
    return std::any_of(code_.ops.begin() + pc, code_.ops.end(), [&](const emulator::Op& op) {
      return !op.targets.empty() && op.targets.front() <= pc;
    });
  }

  // Multiply-add, shift-and-add, add of three, and logic of three are one instruction each.
  bool can_absorb(Pc reader, Pc pc) const {
    const auto is_sum = [&](Pc at) { return name(at) == "add" || name(at) == "sub"; };
    const auto is_logic = [&](Pc at) {
      return name(at) == "and" || name(at) == "or" || name(at) == "xor" || name(at) == "not";
    };
    if (has_absorbed_[reader] || ops_[reader].role != Role::arithmetic) return false;
    if (is_real(pc))
      return name(pc) == "mul" && is_sum(reader) && !instruction(pc).has("rn") &&
             !instruction(reader).has("rn");
    if (is_logic(pc))
      return !has_absorbed_[pc] &&
             (is_logic(reader) || (name(reader) == "setp" && ends_in_number(reader)));
    if (name(pc) == "cvt") return name(reader) == "shl" || is_sum(reader);
    const bool scales = (name(pc) == "shl" && ends_in_number(pc)) ||
                        (name(pc) == "mul" && !instruction(pc).has("hi"));
    return is_sum(reader) && (scales || (is_sum(pc) && !has_absorbed_[pc]));
  }

  void merge_into_readers(Pc pc) {
    if (ops_[pc].writes.size() != 1) return;
    const RegisterFacts& result = facts_[ops_[pc].writes.front()];
    const bool is_cheap_to_repeat = name(pc) == "shl" || instruction(pc).has("wide");
    if (result.writers.size() != 1 || (result.readers.size() > 1 && !is_cheap_to_repeat)) return;
    const auto absorbs = [&](Pc reader) {
      return (run_of_[reader] == run_of_[pc] || is_cheap_to_repeat) && can_absorb(reader, pc);
    };
    if (!std::ranges::all_of(result.readers, absorbs)) return;
    for (const Pc reader : result.readers) {
      has_absorbed_[reader] = name(pc) != "cvt";
      if (name(pc) != "mul") continue;
      MachineOp& sum = ops_[reader];
      const MachineOp& product = ops_[pc];
      std::tie(sum.unit, sum.slots, sum.unit_cycles, sum.latency, sum.hold) =
          std::tie(product.unit, product.slots, product.unit_cycles, product.latency, product.hold);
    }
    ops_[pc].role = Role::merged;
  }

  // Words that lie side by side are moved by one instruction, if their alignment is known.
  void widen_shared_accesses() {
    using Key = std::tuple<Pc, Role, u32, std::int64_t>;
    std::map<Key, std::vector<Pc>> groups;
    for (Pc pc = 0; pc < ops_.size(); ++pc) {
      const emulator::Op& op = code_.ops[pc];
      const bool is_word = (name(pc) == "ld" || name(pc) == "st") &&
                           instruction(pc).modifiers.size() == 2 &&
                           instruction(pc).modifiers.back().ends_with("32");
      if (ops_[pc].space != ptx::Space::shared || !is_word || op.guard) continue;
      const int zero_bits = std::min(4, facts_[op.addresses[0].plane].zero_bits);
      const std::int64_t offset = instruction(pc).operands[name(pc) == "ld" ? 1 : 0].value;
      auto& group =
          groups[{run_of_[pc], ops_[pc].role, op.addresses[0].plane, offset >> zero_bits}];
      if (std::ssize(group) < 1 << zero_bits >> 2) group.push_back(pc);
    }
    for (const auto& [key, group] : groups) {
      if (group.size() < 2) continue;
      MachineOp& first = ops_[group.front()];
      first.least_wavefronts = group.size() > 2 ? 2 : 1;
      for (const Pc pc : std::span(group).subspan(1)) {
        ops_[pc].role = Role::merged;
        if (!first.writes.empty()) ops_[pc].reads = {first.writes.front()};
      }
    }
  }

  // The slots of instructions that ptxas would rather predicate than branch over. It takes more if
  // there is a load among them, which can then start early.
  std::optional<float> predicated_slots(Pc first, Pc end) const {
    constexpr float most = 8, most_with_a_load = 20;
    float slots = 0;
    bool has_load = false;
    for (Pc pc = first; pc < end && slots <= most_with_a_load; ++pc) {
      const MachineOp& op = ops_[pc];
      if (op.role == Role::branch || op.role == Role::barrier) return std::nullopt;
      if (op.role != Role::merged) slots += op.slots;
      has_load = has_load || op.role == Role::load;
    }
    return slots <= (has_load ? most_with_a_load : most) ? std::optional(slots) : std::nullopt;
  }

  void settle_branch(Pc pc) {
    const emulator::Op& branch = code_.ops[pc];
    MachineOp& op = ops_[pc];
    op.is_steered = branch.guard && facts_[branch.guard->plane].is_loaded && is_in_loop(pc);
    const Pc target = branch.targets.front();
    if (target <= pc) return;
    if (const std::optional<float> slots = predicated_slots(pc + 1, target)) {
      op.role = Role::skip;
      op.slots = 0;
      op.skipped_slots = branch.guard ? *slots : 0;
    } else if (branch.guard && !facts_[branch.guard->plane].is_uniform &&
               !code_.ops[target].leaves) {
      op.slots = 3;  // One more marks where the lanes will meet again, and one waits there.
    }
  }

  // A function that calls others keeps some registers on the stack, and waits for them to return.
  void settle_calls(const emulator::Routine& routine) {
    if (routine.entry == emulator::no_pc || routine.function->is_kernel) return;
    const Pc end = routine.entry + routine.function->instructions.size();
    const bool is_leaf =
        std::ranges::count(routine.function->instructions, "call", &ptx::Instruction::opcode) == 0;
    for (Pc pc = routine.entry; pc <= end; ++pc) {
      if (name(pc) != "ret") continue;
      ops_[pc].slots = is_leaf ? 6 : 24;
      ops_[pc].hold = is_leaf ? 20 : 150;
    }
  }

  // ptxas tells how many there are, but not where.
  void spread(Spills spills) {
    const auto count =
        static_cast<float>(std::ranges::count(ops_, Role::arithmetic, &MachineOp::role));
    for (MachineOp& op : ops_) {
      if (op.role != Role::arithmetic) continue;
      op.spill_loads = static_cast<float>(spills.loads) / count;
      op.spill_stores = static_cast<float>(spills.stores) / count;
    }
  }

  const emulator::Code& code_;
  std::vector<RegisterFacts> facts_;
  std::vector<MachineOp> ops_;
  std::vector<Pc> run_of_;  // The first of the instructions that always run with it.
  std::vector<bool> has_absorbed_;
  std::set<u32> reciprocals_;
};

}  // namespace

std::vector<MachineOp> lower(const emulator::Code& code, Spills spills, const GpuSpec& gpu,
                             const Timings& timings) {
  return Lowering(code, gpu, timings).finish(spills);
}

}  // namespace gpulab::timing
