#pragma once

#include <map>

#include "emulator/memory.hpp"
#include "ptx/syntax.hpp"

namespace gpulab::emulator {

// A module's __device__ and __constant__ variables. Each is placed in memory when code first names
// it, and keeps its value from launch to launch.
class ModuleVariables {
 public:
  // If `original` is given, it is of another build of the same source, whose variables are shared.
  ModuleVariables(const ptx::Module& module, GlobalMemory& memory,
                  ModuleVariables* original = nullptr)
      : module_(module), memory_(memory), original_(original) {}

  const ptx::Module& module() const { return module_; }
  GlobalMemory& memory() const { return memory_; }

  Address address_of(const ptx::Variable& variable);
  Address address_of(const ptx::Function& function) const;
  // Puts it in memory that the caller has made for it.
  void place(const ptx::Variable& variable, Address address);

 private:
  u64 initial_value(const ptx::Operand& operand, ptx::Type type);

  const ptx::Module& module_;
  GlobalMemory& memory_;
  ModuleVariables* original_;
  std::map<const ptx::Variable*, Address> placed_;
};

// The bits of a literal, as a value of `type`.
u64 literal_bits(const ptx::Operand& literal, ptx::Type type);

}  // namespace gpulab::emulator
