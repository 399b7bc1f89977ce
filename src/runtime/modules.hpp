// The kernels and variables that a program registers as it starts.
#pragma once

#include "compiler/fat_binary.hpp"
#include "emulator/emulator.hpp"
#include "runtime/allocations.hpp"

namespace gpulab::runtime {

// A kernel, with what cudaFuncSetAttribute has made of it.
struct Function {
  Kernel kernel;
  std::optional<Index> max_dynamic_shared_bytes;

  Index dynamic_shared_limit() const {
    return max_dynamic_shared_bytes.value_or(default_shared_per_block -
                                             kernel.resources().shared_bytes);
  }
};

// A module is loaded only when something in it is first used.
class Modules {
 public:
  Modules(HostProcess& host, SourceMap& sources, emulator::Machine& machine,
          Allocations& allocations, const GpuSpec& gpu)
      : host_(host), sources_(sources), machine_(machine), allocations_(allocations), gpu_(gpu) {}

  // Gives the module's handle.
  Address add(Address wrapper);
  // The host knows a kernel by its stub, and a variable by its shadow.
  void add_symbol(Address module, Address of_host, Address name);
  void add_managed(Address module, Address pointer, Address name);
  const std::shared_ptr<const Program>& load(Address handle);

  // They throw CallFailed if there is none.
  Function& function(Address stub);
  Allocation& variable(Address shadow);

 private:
  struct Symbol {
    Address module, name;
  };

  struct Module {
    Address wrapper;
    std::map<Address, Address> managed;  // The name of each, by where the host keeps its pointer.
    std::shared_ptr<const Program> program;
  };

  std::vector<std::string> ptx_of(Address wrapper);
  void place_managed(const Module& module);

  HostProcess& host_;
  SourceMap& sources_;
  emulator::Machine& machine_;
  Allocations& allocations_;
  const GpuSpec& gpu_;
  std::map<Address, Module> modules_;
  std::map<Address, Symbol> symbols_;
  std::map<Address, Function> functions_;
};

}  // namespace gpulab::runtime
