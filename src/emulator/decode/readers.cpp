#include "emulator/decode/readers.hpp"

namespace gpulab::emulator {

Readers::Readers(const std::vector<Op>& ops, Pc begin) : ops_(ops) {
  for (Pc pc = begin; pc < ops.size(); ++pc) {
    const Op& op = ops[pc];
    for (const auto* list : {&op.sources, &op.addresses}) {
      for (const Reg reg : *list) by_plane_[reg.plane].push_back(pc);
    }
    if (op.guard) by_plane_[op.guard->plane].push_back(pc);
  }
}

const std::vector<Pc>& Readers::of(Reg reg) const {
  static const std::vector<Pc> none;
  const auto found = by_plane_.find(reg.plane);
  return found == by_plane_.end() ? none : found->second;
}

std::set<u32> Readers::planes_fed_by(Pc pc) const {
  std::set<u32> planes;
  for (std::vector<Pc> frontier{pc}; !frontier.empty();) {
    const Op& op = ops_[frontier.back()];
    frontier.pop_back();
    for (const auto& [operand, reg] : op.results) {
      if (planes.insert(reg.plane).second)
        frontier.insert(frontier.end(), of(reg).begin(), of(reg).end());
    }
  }
  return planes;
}

}  // namespace gpulab::emulator
