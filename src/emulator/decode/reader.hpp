#pragma once

#include <initializer_list>

#include "emulator/decode/names.hpp"
#include "emulator/transfer.hpp"

namespace gpulab::emulator {

// Hands an opcode's decoder the modifiers and operands of one instruction. Whatever the decoder
// does not take is refused afterwards, so the emulator can never ignore what it does not know.
class Reader {
 public:
  Reader(const ptx::Instruction& instruction, Op& op, Names& names);

  const ptx::Instruction& instruction() const { return instruction_; }
  Op& op() const { return op_; }
  Names& names() const { return names_; }

  // Modifiers, in any order.
  bool take(std::string_view modifier);
  // The position in `choices` of the one that was there.
  std::optional<int> take_any(std::initializer_list<std::string_view> choices);
  int take_one(std::initializer_list<std::string_view> choices);
  // The first that is left.
  ptx::Type take_type();
  ptx::Space take_space();

  // Operands, from left to right.
  std::size_t operands_left() const { return instruction_.operands.size() - next_; }
  const ptx::Operand& peek() const;
  const ptx::Operand& next();
  Reg result() { return result(next()); }
  Reg source(ptx::Type type) { return source(next(), type); }
  // For {a, b} or a|b, all the parts; for anything else, just that.
  std::vector<Reg> results();
  std::vector<Reg> sources(ptx::Type type);
  Place place();

  Reg source(const ptx::Operand& operand, ptx::Type type);
  // Its name may be followed by a selector, as in %r1.b0.
  Reg result(const ptx::Operand& operand, std::size_t name_length = std::string::npos);
  const ptx::Label& label(const std::string& name) const;

  // Throws a MachineError that names the instruction, `what` about it, and its source line.
  [[noreturn]] void refuse(std::string_view what) const;
  void require(bool condition, std::string_view what) const;
  void require_all_taken() const;

 private:
  Reg value(const ptx::Operand& operand, ptx::Type type);

  const ptx::Instruction& instruction_;
  Op& op_;
  Names& names_;
  std::vector<std::string> modifiers_;
  std::size_t next_ = 0;
};

}  // namespace gpulab::emulator
