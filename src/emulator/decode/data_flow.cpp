#include "emulator/decode/data_flow.hpp"

#include <utility>
#include "emulator/decode/flow.hpp"
#include "emulator/decode/idioms.hpp"

namespace gpulab::emulator {
namespace {

Flow flow_of(const Op& op) {
  static const std::map<std::string, Flow> by_opcode{
      {"mov", Flow::copies},  {"cvta", Flow::copies},     {"selp", Flow::selects},
      {"and", Flow::masks},   {"or", Flow::merges},       {"prmt", Flow::packs},
      {"bfi", Flow::packs},   {"ld", Flow::loads},        {"ldu", Flow::loads},
      {"st", Flow::stores},   {"shfl", Flow::shuffles},   {"atom", Flow::decides},
      {"red", Flow::decides}, {"brx", Flow::decides},     {"call", Flow::decides},
      {"bar", Flow::decides}, {"barrier", Flow::decides}, {"mbarrier", Flow::decides},
      {"cp", Flow::decides},  {"stmatrix", Flow::decides}};
  const ptx::Instruction& instruction = *op.instruction;
  const std::string& opcode = instruction.opcode;
  if (opcode == "mov" && op.sources.size() > 1) return Flow::packs;
  if (instruction.has("pred") && (opcode == "and" || opcode == "or"))
    return opcode == "or" ? Flow::disjoins : Flow::conjoins;
  if (opcode == "mul" && (instruction.has("lo") || instruction.has("wide"))) return Flow::conjoins;
  if (opcode == "atom" && instruction.has("exch")) return Flow::exchanges;
  if (opcode == "wmma" && instruction.has("store")) return Flow::decides;
  const auto found = by_opcode.find(opcode);
  return found == by_opcode.end() ? Flow::computes : found->second;
}

bool orders_finely(const ptx::Instruction& instruction) {
  const std::string& opcode = instruction.opcode;
  if (opcode != "bar" && opcode != "barrier") {
    return opcode == "fence" || opcode == "membar" || opcode == "mbarrier" ||
           instruction.has("release") || instruction.has("acq_rel");
  }
  if (instruction.has("warp")) return static_cast<s32>(instruction.operands.at(0).value) != -1;
  return instruction.operands.size() > (instruction.has("red") ? 3 : 1);
}

// A struct is copied by a vector, by several stores from one place in the source, or byte by byte.
bool stores_aggregate(const std::vector<Op>& ops, Pc begin, Pc pc) {
  const ptx::Instruction& store = *ops[pc].instruction;
  if (ops[pc].sources.size() > 1 || store.has("u8") || store.has("b8")) return true;
  const auto has_twin = [&](int step) {
    for (Pc at = pc + step;
         at - begin < ops.size() - begin && ops[at].instruction->location == store.location;
         at += step) {
      if (ops[at].instruction->opcode == "st" &&
          ops[at].addresses[0].plane == ops[pc].addresses[0].plane)
        return true;
    }
    return false;
  };
  return has_twin(1) || has_twin(-1);
}

// Walks back from each read of a register, to see whether the entry comes before a write.
std::vector<u32> find_unset_planes(const Code& code, const Routine& routine,
                                   const Readers& readers) {
  std::set<u32> preset{sink.plane};
  for (const auto& [reg, value] : code.constants) preset.insert(reg.plane);
  for (const auto& [reg, special] : code.specials) preset.insert(reg.plane);
  for (const auto& [reg, offset] : routine.frame_addresses) preset.insert(reg.plane);

  const Pc begin = routine.entry;
  std::vector<std::vector<Pc>> predecessors(code.ops.size() - begin + 1);
  for (Pc pc = begin; pc < code.ops.size(); ++pc) {
    for (const Pc next : successors_of(code.ops, pc)) predecessors[next - begin].push_back(pc);
  }
  std::vector<u32> last_visitor(predecessors.size(), sink.plane);
  const auto reaches_entry = [&](u32 plane, std::vector<Pc> frontier) {
    const auto is_it = [=](const auto& result) { return result.second.plane == plane; };
    while (!frontier.empty()) {
      const Pc pc = frontier.back();
      frontier.pop_back();
      if (pc == begin) return true;
      if (std::exchange(last_visitor[pc - begin], plane) == plane) continue;
      for (const Pc before : predecessors[pc - begin]) {
        if (code.ops[before].guard || std::ranges::none_of(code.ops[before].results, is_it))
          frontier.push_back(before);
      }
    }
    return false;
  };
  std::vector<u32> unset;
  for (const auto& [plane, pcs] : readers.by_plane()) {
    if (!preset.contains(plane) && reaches_entry(plane, pcs)) unset.push_back(plane);
  }
  return unset;
}

// Whether the op's result is the pointer in `plane`, moved by some offset.
bool passes_pointer_on(const Op& op, u32 plane) {
  static const std::set<std::string> opcodes{"mov", "cvta", "cvt", "add", "mad", "selp"};
  const std::string& opcode = op.instruction->opcode;
  return opcode == "sub" ? op.sources.front().plane == plane : opcodes.contains(opcode);
}

std::set<u32> planes_pointing_into(const Base& base, const Code& code, const Readers& readers) {
  std::set<u32> planes;
  std::vector<Reg> frontier{base.address};
  while (!frontier.empty()) {
    const Reg reg = frontier.back();
    frontier.pop_back();
    if (!planes.insert(reg.plane).second) continue;
    for (const Pc pc : readers.of(reg)) {
      const Op& op = code.ops[pc];
      const bool loads_argument = base.argument && reg.plane == base.address.plane;
      if (!op.results.empty() && (loads_argument || passes_pointer_on(op, reg.plane)))
        frontier.push_back(op.results.front().second);
    }
  }
  return planes;
}

}  // namespace

void trace_data_flow(Code& code, Routine& routine) {
  const Readers readers(code.ops, routine.entry);
  for (Pc pc = routine.entry; pc < code.ops.size(); ++pc) {
    Op& op = code.ops[pc];
    op.flow = flow_of(op);
    op.is_result_used = std::ranges::any_of(
        op.results, [&](const auto& result) { return !readers.of(result.second).empty(); });
    op.stores_aggregate = op.flow == Flow::stores && stores_aggregate(code.ops, routine.entry, pc);
    code.orders_finely = code.orders_finely || orders_finely(*op.instruction);
  }
  find_purposes(code, routine.entry, readers);
  routine.unset_planes = find_unset_planes(code, routine, readers);
}

void trace_bases(Code& code) {
  if (code.bases.size() < 2) return;
  const Readers readers(code.ops, 0);
  std::map<u32, std::vector<std::size_t>> bases_by_plane;
  for (std::size_t k = 0; k < code.bases.size(); ++k) {
    for (const u32 plane : planes_pointing_into(code.bases[k], code, readers))
      bases_by_plane[plane].push_back(k);
  }
  for (Op& op : code.ops) {
    if (op.addresses.size() != 1) continue;
    if (const auto& bases = bases_by_plane[op.addresses.front().plane]; bases.size() == 1)
      op.base = bases.front();
  }
}

}  // namespace gpulab::emulator
