#include "emulator/decode/variables.hpp"

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "emulator/registers.hpp"
#include "ptx/operands.hpp"
#include "ptx/symbols.hpp"

namespace gpulab::emulator {

using Kind = ptx::Operand::Kind;

Address ModuleVariables::address_of(const ptx::Variable& variable) {
  if (const auto known = placed_.find(&variable); known != placed_.end()) return known->second;

  // The compiler numbers its own variables anew in each build.
  if (original_ != nullptr && !variable.name.starts_with('$') && !variable.name.starts_with("__")) {
    const auto& others = original_->module_.variables;
    if (const auto same = std::ranges::find(others, variable.name, &ptx::Variable::name);
        same != others.end())
      return original_->address_of(*same);
  }
  const Address address = memory_.allocate(ptx::variable_name(variable.name), variable.space,
                                           variable.bytes(), variable.alignment);
  if (!memory_.find(address)->next) memory_.find(address)->dimensions = variable.dimensions;
  place(variable, address);
  return address;
}

void ModuleVariables::place(const ptx::Variable& variable, Address address) {
  placed_[&variable] =
      address;  // Before its value is worked out, since that may hold its own address.
  const auto size = static_cast<std::size_t>(bytes_of(variable.type));
  for (std::size_t i = 0; i < variable.initialiser.size(); ++i) {
    const u64 value = initial_value(variable.initialiser[i], variable.type);
    std::memcpy(&memory_.find(address)->bytes()[i * size], &value, std::min(size, sizeof value));
  }
}

Address ModuleVariables::address_of(const ptx::Function& function) const {
  return window_middle(function_window) + (&function - module_.functions.data());
}

u64 ModuleVariables::initial_value(const ptx::Operand& operand, ptx::Type type) {
  if (operand.name.empty()) return literal_bits(operand, type);
  if (const ptx::Function* function = module_.find(operand.name)) return address_of(*function);

  const auto variable = std::ranges::find(module_.variables, operand.name, &ptx::Variable::name);
  if (variable == module_.variables.end()) {
    throw MachineError("the emulator cannot work out the initial value {}", to_string(operand));
  }
  return address_of(*variable) + operand.value;
}

u64 literal_bits(const ptx::Operand& literal, ptx::Type type) {
  const auto bits = static_cast<u64>(literal.value);
  if (type == ptx::Type::pred) return bits != 0 ? 1 : 0;
  if (type == ptx::Type::f32 && literal.kind == Kind::f64) {
    return to_bits(static_cast<float>(from_bits<double>(bits)));
  }
  if (type == ptx::Type::f64 && literal.kind == Kind::f32) {
    return to_bits(static_cast<double>(from_bits<float>(bits)));
  }
  return bits;
}

}  // namespace gpulab::emulator
