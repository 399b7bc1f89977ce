// Runs PTX on the CPU, a warp at a time, and tells what it saw. It knows nothing of labs.
#pragma once

#include <map>
#include <memory>

#include "emulator/budget.hpp"
#include "emulator/decode/variables.hpp"
#include "emulator/launch.hpp"
#include "emulator/observers/cache.hpp"
#include "emulator/observers/footprint.hpp"

namespace gpulab::emulator {

using Arguments = std::vector<std::vector<std::byte>>;

// What lasts from run to run: memory, and the kernels that have been decoded.
class Machine {
 public:
  explicit Machine(DeviceLibrary* library = nullptr) : library_(library) {}

  GlobalMemory& memory() { return memory_; }

  // Throws a MachineError if the kernel needs PTX that the emulator lacks.
  const Code& load(const std::shared_ptr<const ptx::Module>& module, const ptx::Function& kernel);

  Address address_of(const std::shared_ptr<const ptx::Module>& module, const std::string& variable);

  ModuleVariables& variables_of(const std::shared_ptr<const ptx::Module>& module);

  void pass_arguments(const Code& code, const Arguments& arguments);

  // Runs a few blocks of the kernel's unoptimised build, if it needs that: see rehearsal.hpp.
  void rehearse(const Code& code, const Geometry& geometry, const Arguments& arguments,
                Findings& findings);

 private:
  struct Understudy {
    std::optional<Code> code;
    Index effort = 0;
  };

  std::optional<Code> decode_unoptimised(const Code& code);

  DeviceLibrary* library_;
  GlobalMemory memory_;
  std::map<std::shared_ptr<const ptx::Module>, ModuleVariables> modules_;
  std::map<const ptx::Function*, Code> kernels_;
  std::map<const Code*, Understudy> understudies_;
};

// Launches that belong together: their counts add up, and they share a cache and a budget.
class Run {
 public:
  Run(Machine& machine, const GpuSpec& gpu, const Budget& budget, Analyses analyses,
      std::optional<TraceRequest> trace);

  // Makes it part of a whole program. `footprints` may be null.
  void join(Platform& platform, FootprintRecorder* footprints);
  // Does nothing once a finding has ended the run. A trace follows the first launch. Gives the
  // instructions that its warps ran.
  Index launch(const Code& code, const Geometry& geometry, const Arguments& arguments,
               Sampler* sampler = nullptr);

  // It has no estimate: that is the timing model's to add.
  Analysis finish();

  Index effort() const { return effort_; }
  bool was_halted() const { return halted_; }

 private:
  Index add_up(const Launch& launch);

  Machine& machine_;
  Budget budget_;
  Analyses analyses_;
  std::optional<TraceRequest> trace_;
  Cache cache_;
  Findings findings_;
  Analysis analysis_;
  std::map<ptx::SourceLine, Counters> lines_;
  Platform* platform_ = nullptr;
  FootprintRecorder* footprints_ = nullptr;
  Index effort_;
  bool halted_ = false;
};

}  // namespace gpulab::emulator
