#include "emulator/decode/names.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "emulator/decode/special_registers.hpp"
#include "hardware/gpu_spec.hpp"
#include "ptx/symbols.hpp"

namespace gpulab::emulator {

namespace {

using ptx::Space;

// nvcc names each array of the frame by `add.u64 %rd1, %SPL, offset`.
std::optional<Index> start_of_local_array(const ptx::Instruction& instruction) {
  const auto& operands = instruction.operands;
  const bool is_one = instruction.opcode == "add" && operands.size() == 3 &&
                      (operands[1].name == "%SP" || operands[1].name == "%SPL") &&
                      operands[2].kind == ptx::Operand::Kind::integer && operands[2].value >= 0;
  return is_one ? std::optional(operands[2].value) : std::nullopt;
}

}  // namespace

void Names::enter(const ptx::Function& function, Routine& routine) {
  function_ = &function;
  routine_ = &routine;
  declared_.clear();
  for (const auto* list : {&function.returns, &function.parameters, &function.variables}) {
    for (const ptx::Variable& variable : *list) {
      declared_[{variable.scope, variable.name + (variable.family > 0 ? "<>" : "")}] = &variable;
    }
  }

  for (const ptx::Variable& result : function.returns) routine.returns.push_back(slot_of(result));
  for (const ptx::Variable& parameter : function.parameters) {
    if (function.is_kernel) {
      const Address address = variables_.address_of(parameter);
      code_.arguments.push_back(address);
      registers_[{&parameter, "&"}] = constant(address);
      if (!parameter.restricted_name.empty())
        code_.bases.push_back(
            {parameter.restricted_name, constant(address), code_.arguments.size() - 1});
    } else {
      routine.parameters.push_back(slot_of(parameter));
    }
  }
  find_local_arrays();
}

void Names::find_local_arrays() {
  local_marks_.clear();
  for (const ptx::Variable& variable : function_->variables) {
    if (variable.space == Space::local) routine_->locals.push_back(slot_of(variable));
  }
  if (routine_->locals.size() != 1) return;
  const FrameSlot all = routine_->locals.front();
  std::set<Index> starts{all.bytes};
  for (const ptx::Instruction& instruction : function_->instructions) {
    if (const auto start = start_of_local_array(instruction); start && *start < all.bytes)
      starts.insert(*start);
  }
  for (auto start = starts.begin();
       *start != all.bytes && code_.local_arrays.size() < most_local_arrays; ++start) {
    local_marks_[*start] = local_array_mark_of(code_.local_arrays.size());
    code_.local_arrays.push_back(
        {routine_,
         {static_cast<u32>(all.offset + *start), static_cast<u32>(*std::next(start) - *start)}});
  }
}

u64 Names::local_array_mark(const ptx::Instruction& instruction) {
  const auto found = local_marks_.find(start_of_local_array(instruction).value_or(-1));
  return found == local_marks_.end() ? 0 : found->second;
}

std::optional<Reg> Names::variable_register(const std::string& name, ptx::ScopeId scope) {
  const ptx::Variable* variable = find_variable(name, scope);
  if (variable == nullptr || variable->space != Space::reg || variable->elements != 1 ||
      variable->bytes() > 8) {
    return std::nullopt;
  }
  const auto [entry, is_new] = registers_.try_emplace({variable, name});
  if (is_new) entry->second = allocate(variable->bytes() == 8);
  return entry->second;
}

std::optional<Reg> Names::value(const std::string& name, ptx::ScopeId scope) {
  if (const ptx::Variable* variable = find_variable(name, scope)) {
    if (variable->space == Space::reg) return variable_register(name, scope);
    const auto [entry, is_new] = registers_.try_emplace({variable, "&"});
    if (is_new) entry->second = address_register(*variable);
    return entry->second;
  }

  if (name == "%reserved_smem_offset_1") {
    static const ptx::Variable reserved{.name = std::string(reserved_shared_name),
                                        .space = Space::shared,
                                        .alignment = 16,
                                        .elements = 1024};
    return constant(shared_address_of(reserved));
  }
  if (const SpecialRegister* special = find_special_register(name)) {
    const auto [entry, is_new] = registers_.try_emplace({nullptr, name});
    if (is_new) entry->second = code_.specials.emplace_back(allocate(false), *special).first;
    return entry->second;
  }
  if (const ptx::Function* function = module().find(name)) {
    return constant(variables_.address_of(*function));
  }
  return std::nullopt;
}

bool Names::is_predicate(const std::string& name, ptx::ScopeId scope) const {
  const ptx::Variable* variable = find_variable(name, scope);
  return variable != nullptr && variable->type == ptx::Type::pred;
}

std::optional<FrameSlot> Names::frame_slot(const std::string& name, ptx::ScopeId scope) {
  const ptx::Variable* variable = find_variable(name, scope);
  if (variable == nullptr || variable->space != Space::param) return std::nullopt;
  return slot_of(*variable);
}

const ptx::Label* Names::label(const std::string& name, ptx::ScopeId scope) const {
  for (;; scope = function_->enclosing_scope[scope]) {
    for (const ptx::Label& label : function_->labels) {
      if (label.scope == scope && label.name == name) return &label;
    }
    if (scope == 0) return nullptr;
  }
}

Reg Names::constant(u64 bits) {
  const auto [entry, is_new] = constants_.try_emplace(bits);
  if (is_new) entry->second = code_.constants.emplace_back(allocate(bits >> 32 != 0), bits).first;
  return entry->second;
}

Reg Names::carry() {
  const auto [entry, is_new] = registers_.try_emplace({nullptr, "carry"});
  if (is_new) entry->second = allocate(false);
  return entry->second;
}

std::size_t Names::require(const ptx::Function& function) {
  if (required_.insert(&function).second) undecoded_.push_back(&function);
  return &function - module().functions.data();
}

const ptx::Function* Names::next_required() {
  if (undecoded_.empty()) return nullptr;
  const ptx::Function* next = undecoded_.back();
  undecoded_.pop_back();
  return next;
}

const ptx::Variable* Names::find_variable(const std::string& name, ptx::ScopeId scope) const {
  const std::string family = name.substr(0, name.find_last_not_of("0123456789") + 1) + "<>";
  for (;; scope = function_->enclosing_scope[scope]) {
    for (const std::string& key : {name, family}) {
      if (const auto found = declared_.find({scope, key}); found != declared_.end())
        return found->second;
    }
    if (scope == 0) break;
  }
  const auto global = std::ranges::find(module().variables, name, &ptx::Variable::name);
  return global == module().variables.end() ? nullptr : &*global;
}

Reg Names::allocate(bool is_wide) {
  const Reg reg{code_.planes, is_wide};
  code_.planes += is_wide ? 2 : 1;
  return reg;
}

Reg Names::address_register(const ptx::Variable& variable) {
  if (variable.space == Space::shared && variable.is_extern) {
    // All of them start at one address, so each has a register of its own to be known by.
    const Reg address =
        code_.constants.emplace_back(allocate(false), shared_address_of(variable)).first;
    code_.bases.push_back({ptx::variable_name(variable.name), address});
    return address;
  }
  if (variable.space == Space::shared) return constant(shared_address_of(variable));
  if (variable.space == Space::local || variable.space == Space::param) {
    return routine_->frame_addresses.emplace_back(allocate(true), slot_of(variable).offset).first;
  }
  return constant(variables_.address_of(variable));
}

FrameSlot Names::slot_of(const ptx::Variable& variable) {
  const auto [entry, is_new] = slots_.try_emplace(&variable);
  if (is_new) {
    if (routine_->frame_bytes + variable.bytes() > 2 * max_local_bytes) {
      throw UsageError("{} has more than the {} KiB of local memory that a thread can have",
                       ptx::demangle(function_->name), max_local_bytes >> 10);
    }
    entry->second = {static_cast<u32>(round_up(routine_->frame_bytes, variable.alignment)),
                     static_cast<u32>(variable.bytes())};
    routine_->frame_bytes = entry->second.offset + entry->second.bytes;
  }
  return entry->second;
}

u32 Names::shared_address_of(const ptx::Variable& variable) {
  const auto [entry, is_new] =
      shared_.try_emplace(variable.is_extern ? nullptr : &variable, code_.shared.size());
  if (is_new) {
    code_.shared.push_back({.name = ptx::variable_name(variable.name),
                            .bytes = static_cast<u32>(variable.bytes()),
                            .alignment = static_cast<u32>(variable.alignment),
                            .is_dynamic = variable.is_extern,
                            .dimensions = variable.dimensions});
  }
  return shared_address(entry->second);
}

}  // namespace gpulab::emulator
