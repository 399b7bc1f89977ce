#include "emulator/ops/table.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace gpulab::emulator {

void OpcodeTable::add(std::string_view form, Decoder decoder) {
  auto words = split(form, '.');
  rows_.emplace(words.front(), Row{{words.begin() + 1, words.end()}, std::move(decoder)});
}

Action OpcodeTable::decode(Reader& reader) const {
  const ptx::Instruction& instruction = reader.instruction();
  const auto is_there = [&](const std::string& modifier) { return instruction.has(modifier); };

  const Row* best = nullptr;
  const auto [first, last] = rows_.equal_range(instruction.opcode);
  for (auto entry = first; entry != last; ++entry) {
    const Row& row = entry->second;
    const bool is_longer = best == nullptr || row.modifiers.size() > best->modifiers.size();
    if (is_longer && std::ranges::all_of(row.modifiers, is_there)) best = &row;
  }
  if (best == nullptr) reader.refuse(first == last ? instruction.opcode : "this form of it");

  for (const std::string& modifier : best->modifiers) reader.take(modifier);
  return best->decoder(reader);
}

const OpcodeTable& opcodes() {
  static const OpcodeTable table = [] {
    OpcodeTable all;
    for (const auto add : {add_integer_ops, add_bit_ops, add_float_ops, add_half_ops,
                           add_comparison_ops, add_conversion_ops, add_move_ops, add_load_store_ops,
                           add_atomic_ops, add_control_ops, add_barrier_ops, add_collective_ops,
                           add_async_ops, add_matrix_ops, add_texture_ops, add_video_ops}) {
      add(all);
    }
    return all;
  }();
  return table;
}

}  // namespace gpulab::emulator
