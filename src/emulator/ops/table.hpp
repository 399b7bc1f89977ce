// Every instruction that the emulator knows. Each family adds its rows from a file of its own.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "emulator/decode/reader.hpp"
#include "emulator/vectorised.hpp"

namespace gpulab::emulator {

class OpcodeTable {
 public:
  using Decoder = std::function<Action(Reader&)>;

  // `form` is an opcode with the modifiers that select this row, such as "mul.wide.s32". Where
  // several rows fit an instruction, the one with the most modifiers decodes it.
  void add(std::string_view form, Decoder decoder);

  Action decode(Reader& reader) const;

 private:
  struct Row {
    std::vector<std::string> modifiers;
    Decoder decoder;
  };

  std::multimap<std::string, Row> rows_;
};

const OpcodeTable& opcodes();

// They run once, so the compiler need not spend time on them.
[[gnu::cold]] void add_integer_ops(OpcodeTable& table);
[[gnu::cold]] void add_bit_ops(OpcodeTable& table);
[[gnu::cold]] void add_float_ops(OpcodeTable& table);
[[gnu::cold]] void add_half_ops(OpcodeTable& table);
[[gnu::cold]] void add_comparison_ops(OpcodeTable& table);
[[gnu::cold]] void add_conversion_ops(OpcodeTable& table);
[[gnu::cold]] void add_move_ops(OpcodeTable& table);
[[gnu::cold]] void add_load_store_ops(OpcodeTable& table);
[[gnu::cold]] void add_atomic_ops(OpcodeTable& table);
[[gnu::cold]] void add_control_ops(OpcodeTable& table);
[[gnu::cold]] void add_barrier_ops(OpcodeTable& table);
[[gnu::cold]] void add_collective_ops(OpcodeTable& table);
[[gnu::cold]] void add_async_ops(OpcodeTable& table);
[[gnu::cold]] void add_matrix_ops(OpcodeTable& table);
[[gnu::cold]] void add_texture_ops(OpcodeTable& table);
[[gnu::cold]] void add_video_ops(OpcodeTable& table);

}  // namespace gpulab::emulator
