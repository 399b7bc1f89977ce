#pragma once

#include <map>
#include <set>
#include "emulator/code.hpp"

namespace gpulab::emulator {

// The instructions that read each register.
class Readers {
 public:
  // Among the ops from `begin` on.
  Readers(const std::vector<Op>& ops, Pc begin);

  const std::map<u32, std::vector<Pc>>& by_plane() const { return by_plane_; }
  const std::vector<Pc>& of(Reg reg) const;

  // All the registers whose values follow from the op's results.
  std::set<u32> planes_fed_by(Pc pc) const;

 private:
  const std::vector<Op>& ops_;
  std::map<u32, std::vector<Pc>> by_plane_;
};

}  // namespace gpulab::emulator
