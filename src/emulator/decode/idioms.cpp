#include "emulator/decode/idioms.hpp"

#include <algorithm>
#include <span>

namespace gpulab::emulator {
namespace {

using Instructions = std::span<const ptx::Instruction>;

std::size_t position_of(const Reader& reader) {
  return &reader.instruction() - reader.names().function().instructions.data();
}

// Those after the load, up to and with the first that writes or is a barrier.
Instructions sequel_of(const Reader& load) {
  const auto rest =
      Instructions(load.names().function().instructions).subspan(position_of(load) + 1);
  const auto last = std::ranges::find_if(rest, [](const ptx::Instruction& next) {
    const std::string& opcode = next.opcode;
    return opcode == "st" || opcode == "atom" || opcode == "red" || opcode.starts_with("bar");
  });
  return {rest.begin(), last == rest.end() ? last : last + 1};
}

}  // namespace

bool is_in_wait_loop(const Reader& load) {
  return std::ranges::any_of(sequel_of(load), [&](const ptx::Instruction& next) {
    if (next.opcode != "bra" || next.operands.empty()) return false;
    const ptx::Label* target = load.names().label(next.operands[0].name, next.scope);
    return target != nullptr && target->instruction <= position_of(load);
  });
}

bool is_guess_for_atomic(const Reader& load) {
  const Instructions sequel = sequel_of(load);
  return !sequel.empty() &&
         std::ranges::any_of(sequel.back().modifiers, [](const std::string& modifier) {
           return modifier == "cas" || modifier == "min" || modifier == "max";
         });
}

}  // namespace gpulab::emulator
