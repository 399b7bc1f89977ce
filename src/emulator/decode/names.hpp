// What the names in one kernel, and in the functions that it calls, stand for.
#pragma once

#include <map>
#include <set>

#include "emulator/code.hpp"
#include "emulator/decode/variables.hpp"
#include "emulator/platform.hpp"

namespace gpulab::emulator {

class Names {
 public:
  Names(Code& code, ModuleVariables& variables, DeviceLibrary* library)
      : code_(code), variables_(variables), library_(library) {}

  // Null for a kernel that is no part of a whole program.
  DeviceLibrary* library() const { return library_; }
  Platform* platform() const { return dynamic_cast<Platform*>(library_); }

  const ptx::Module& module() const { return variables_.module(); }

  // Names are looked up in `function` from now on.
  void enter(const ptx::Function& function, Routine& routine);
  const ptx::Function& function() const { return *function_; }

  // A register that may be written, if `name` is one.
  std::optional<Reg> variable_register(const std::string& name, ptx::ScopeId scope);
  // That, or a special register, or one that holds the address of a variable or a function.
  std::optional<Reg> value(const std::string& name, ptx::ScopeId scope);
  bool is_predicate(const std::string& name, ptx::ScopeId scope) const;
  std::optional<FrameSlot> frame_slot(const std::string& name, ptx::ScopeId scope);
  const ptx::Label* label(const std::string& name, ptx::ScopeId scope) const;
  Pc position_of(const ptx::Label& label) const { return routine_->entry + label.instruction; }

  Reg constant(u64 bits);
  // If the instruction works out where an array lies in the frame, what to add to that address so
  // that it also tells which array it is in. Else zero.
  u64 local_array_mark(const ptx::Instruction& instruction);
  // The flag that add.cc sets and addc reads.
  Reg carry();

  // The function's index among the routines. It will be decoded, if it has not been.
  std::size_t require(const ptx::Function& function);
  // Null when all have been handed out.
  const ptx::Function* next_required();

 private:
  const ptx::Variable* find_variable(const std::string& name, ptx::ScopeId scope) const;
  Reg allocate(bool is_wide);
  Reg address_register(const ptx::Variable& variable);
  FrameSlot slot_of(const ptx::Variable& variable);
  u32 shared_address_of(const ptx::Variable& variable);
  void find_local_arrays();

  Code& code_;
  ModuleVariables& variables_;
  DeviceLibrary* library_;
  const ptx::Function* function_ = nullptr;
  Routine* routine_ = nullptr;

  std::map<std::pair<ptx::ScopeId, std::string>, const ptx::Variable*> declared_;
  std::map<std::pair<const ptx::Variable*, std::string>, Reg> registers_;
  std::map<const ptx::Variable*, FrameSlot> slots_;
  std::map<const ptx::Variable*, std::size_t> shared_;  // Null stands for all dynamic arrays.
  std::map<Index, u64> local_marks_;  // By offset among the function's local variables.
  std::map<u64, Reg> constants_;
  std::set<const ptx::Function*> required_;
  std::vector<const ptx::Function*> undecoded_;
};

}  // namespace gpulab::emulator
