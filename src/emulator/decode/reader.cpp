#include "emulator/decode/reader.hpp"

#include <algorithm>
#include <span>

#include "core/error.hpp"
#include "ptx/operands.hpp"

namespace gpulab::emulator {
namespace {

using Kind = ptx::Operand::Kind;

std::span<const ptx::Operand> parts_of(const ptx::Operand& operand) {
  const bool has_parts = operand.kind == Kind::vector || operand.kind == Kind::pair;
  return has_parts ? std::span(operand.parts) : std::span(&operand, 1);
}

}  // namespace

Reader::Reader(const ptx::Instruction& instruction, Op& op, Names& names)
    : instruction_(instruction), op_(op), names_(names), modifiers_(instruction.modifiers) {
  if (instruction.guard) op.guard = value(*instruction.guard, ptx::Type::pred);
}

bool Reader::take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<int> Reader::take_any(std::initializer_list<std::string_view> choices) {
  const auto* found = std::ranges::find_if(choices, [&](auto choice) { return take(choice); });
  if (found == choices.end()) return std::nullopt;
  return static_cast<int>(found - choices.begin());
}

int Reader::take_one(std::initializer_list<std::string_view> choices) {
  const auto choice = take_any(choices);
  if (!choice) refuse("this form of it");
  return *choice;
}

ptx::Type Reader::take_type() {
  for (const std::string& modifier : modifiers_) {
    if (const auto type = from_name<ptx::Type>(modifier); type && take(name_of(*type)))
      return *type;
  }
  refuse("its type");
}

ptx::Space Reader::take_space() {
  if (take("shared::cta")) return ptx::Space::shared;
  if (take_any({"param::entry", "param::func"})) return ptx::Space::param;
  for (const std::string& modifier : instruction_.modifiers) {
    if (const auto space = from_name<ptx::Space>(modifier); space && take(modifier)) return *space;
  }
  return ptx::Space::generic;
}

const ptx::Operand& Reader::peek() const {
  require(operands_left() > 0, "it with so few operands");
  return instruction_.operands[next_];
}

const ptx::Operand& Reader::next() {
  const ptx::Operand& operand = peek();
  ++next_;
  return operand;
}

std::vector<Reg> Reader::results() {
  std::vector<Reg> regs;
  for (const ptx::Operand& part : parts_of(next())) regs.push_back(result(part));
  require(!regs.empty(), "an empty vector");
  return regs;
}

std::vector<Reg> Reader::sources(ptx::Type type) {
  std::vector<Reg> regs;
  for (const ptx::Operand& part : parts_of(next())) regs.push_back(source(part, type));
  require(!regs.empty(), "an empty vector");
  return regs;
}

Place Reader::place() {
  const ptx::Operand& operand = next();
  require(operand.kind == Kind::address && operand.parts.empty(), "this kind of address");
  const Reg base =
      operand.name.empty() ? names_.constant(0) : value({.name = operand.name}, ptx::Type::u64);
  op_.addresses.push_back(base);
  return {base, operand.value};
}

Reg Reader::source(const ptx::Operand& operand, ptx::Type type) {
  return op_.sources.emplace_back(value(operand, type));
}

Reg Reader::value(const ptx::Operand& operand, ptx::Type type) {
  if (operand.kind == Kind::integer || operand.kind == Kind::f32 || operand.kind == Kind::f64) {
    const u64 bits = literal_bits(operand, type);
    return names_.constant(bytes_of(type) == 8 ? bits : static_cast<u32>(bits));
  }
  auto reg = operand.kind == Kind::name && operand.value == 0
                 ? names_.value(operand.name, instruction_.scope)
                 : std::nullopt;
  require(!operand.name.starts_with("%envreg") || names_.platform() != nullptr,
          "grid-wide synchronisation");
  if (!reg) refuse("the operand " + to_string(operand));
  reg->negated = operand.negated;
  return *reg;
}

Reg Reader::result(const ptx::Operand& operand, std::size_t name_length) {
  if (operand.name == "_") return sink;
  const auto reg =
      operand.kind == Kind::name
          ? names_.variable_register(operand.name.substr(0, name_length), instruction_.scope)
          : std::nullopt;
  if (!reg) refuse("the operand " + to_string(operand));
  op_.results.emplace_back(&operand, *reg);
  return *reg;
}

const ptx::Label& Reader::label(const std::string& name) const {
  const ptx::Label* found = names_.label(name, instruction_.scope);
  if (found == nullptr) refuse("the label " + name);
  return *found;
}

void Reader::refuse(std::string_view what) const {
  const std::string place =
      op_.source.line == 0 ? "a kernel" : fmt::format("{}:{}", op_.source.file, op_.source.line);
  throw MachineError("{} needs `{}`, and the emulator does not know {}; a real GPU can run it",
                     place, instruction_.text.substr(0, 80), what);
}

void Reader::require(bool condition, std::string_view what) const {
  if (!condition) refuse(what);
}

void Reader::require_all_taken() const {
  if (!modifiers_.empty()) refuse("the modifier ." + modifiers_.front());
  require(operands_left() == 0, "it with so many operands");
}

}  // namespace gpulab::emulator
