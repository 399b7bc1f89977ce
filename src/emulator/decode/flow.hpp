// The control-flow graph of decoded code.
#pragma once

#include "emulator/code.hpp"

namespace gpulab::emulator {

std::vector<Pc> successors_of(const std::vector<Op>& ops, Pc pc);

// Sets `rejoin` of each op of one function, from `begin` to `end`, to its immediate post-dominator.
void find_rejoins(std::vector<Op>& ops, Pc begin, Pc end);

// Within one function.
bool can_reach(const std::vector<Op>& ops, Pc from, Pc to);

}  // namespace gpulab::emulator
