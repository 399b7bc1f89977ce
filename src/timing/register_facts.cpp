#include "timing/register_facts.hpp"

#include <bit>

namespace gpulab::timing {
namespace {

using Facts = std::vector<RegisterFacts>;

int zero_bits_of(const emulator::Op& op, const Facts& facts) {
  const std::string& name = op.instruction->opcode;
  const auto of = [&](std::size_t k) { return facts[op.sources[k].plane].zero_bits; };
  const ptx::Operand& last = op.instruction->operands.back();
  if (op.sources.empty() || op.results.size() != 1 || op.instruction->has("hi")) return 0;
  if (op.sources.size() == 1) return name == "mov" || name == "cvt" || name == "cvta" ? of(0) : 0;
  if (name == "add" || name == "sub" || name == "or" || name == "xor")
    return std::min(of(0), of(1));
  if (name == "and") return std::max(of(0), of(1));
  if (name == "mul") return of(0) + of(1);
  if (name == "mad") return std::min(of(0) + of(1), of(2));
  if (name == "shl") return of(0) + (last.name.empty() ? static_cast<int>(last.value) : 0);
  return 0;
}

bool is_uniform(const emulator::Op& op, const Facts& facts) {
  const ptx::Instruction& instruction = *op.instruction;
  const bool is_own =
      instruction.opcode == "atom" || instruction.has("local") || instruction.opcode == "shfl";
  return !is_own && std::ranges::all_of(registers_read_by(op),
                                        [&](u32 plane) { return facts[plane].is_uniform; });
}

bool is_loaded(const emulator::Op& op, const Facts& facts) {
  return (op.instruction->has("global") && !op.addresses.empty()) ||
         std::ranges::any_of(op.sources,
                             [&](emulator::Reg reg) { return facts[reg.plane].is_loaded; });
}

}  // namespace

std::vector<u32> registers_read_by(const emulator::Op& op) {
  std::vector<u32> planes;
  for (const auto* regs : {&op.sources, &op.addresses}) {
    for (const emulator::Reg reg : *regs) planes.push_back(reg.plane);
  }
  if (op.guard) planes.push_back(op.guard->plane);
  return planes;
}

Facts register_facts(const emulator::Code& code) {
  Facts facts(code.planes);
  for (const auto& [reg, value] : code.constants)
    facts[reg.plane].zero_bits = std::countr_zero(value);
  for (const auto& [reg, special] : code.specials) facts[reg.plane].zero_bits = 0;
  for (Pc pc = 0; pc < code.ops.size(); ++pc) {
    const emulator::Op& op = code.ops[pc];
    for (const u32 plane : registers_read_by(op)) facts[plane].readers.push_back(pc);
    for (const auto& [operand, reg] : op.results) facts[reg.plane].writers.push_back(pc);
    const std::string& text = op.instruction->text;
    if (!op.sources.empty() && (text.find("%tid") != text.npos || text.find("%lane") != text.npos))
      facts[op.sources.front().plane].is_uniform = false;
  }
  // Facts only get weaker, so this ends.
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (const emulator::Op& op : code.ops) {
      for (const auto& [operand, reg] : op.results) {
        RegisterFacts& result = facts[reg.plane];
        const bool stays_uniform = result.is_uniform && is_uniform(op, facts);
        const int zero_bits = std::min(result.zero_bits, zero_bits_of(op, facts));
        has_changed |= stays_uniform != result.is_uniform || zero_bits != result.zero_bits;
        has_changed |= !result.is_loaded && (result.is_loaded = is_loaded(op, facts));
        result.is_uniform = stays_uniform;
        result.zero_bits = zero_bits;
      }
    }
  }
  return facts;
}

}  // namespace gpulab::timing
