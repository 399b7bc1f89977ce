#pragma once

#include <unordered_map>

#include "emulator/observers/undefined_registers.hpp"
#include "emulator/observers/undefined_stacks.hpp"

namespace gpulab::emulator {

// Follows values that nothing has set, through registers, stacks and shared memory, and reports
// those that decide a store to global memory, an address or a branch.
class UndefinedValues final : public Observer {
 public:
  // In a rehearsal, other blocks have not run, so what global memory lacks is no mistake.
  enum class Watching { everything, threads_own };

  UndefinedValues(Launch& launch, Watching watching) : launch_(launch), watching_(watching) {}

  // step() must be called before each instruction, unless this is zero.
  const Index& count_in(const Warp& warp) { return state_of(warp).registers.count(); }
  void step(const Warp& warp, const Op& op, LaneMask on_path);

  void block_started(const Block& block) override;
  void accessed(const Access& access) override;
  bool accepts_family(const Access& first) override;
  void stack_accessed(const StackAccess& access) override;
  void stack_copied(const Warp& warp, LaneMask lanes, FrameSlot to, u32 from) override;
  void entered(const Warp& warp, LaneMask lanes, const Activation& call) override;
  void returned(const Warp& warp, LaneMask lanes, const Activation& call) override;
  void shuffled(const Shuffled& shuffle) override;

 private:
  struct WarpState {
    UndefinedRegisters registers;
    UndefinedStacks stacks;
    Lanes<Origin> offered;  // To a shuffle.
    LaneMask offering = 0;
  };
  struct BlockState {
    std::vector<WarpState> warps;
    std::unordered_map<u32, Origin> shared;  // Of the undefined values that were stored, by offset.
  };

  WarpState& state_of(const Warp& warp);
  void decide(const Warp& warp, Reg reg, LaneMask lanes, std::string_view use);
  void use_stack(const StackAccess& access, LaneMask lanes, u32 offset);
  void follow_memory(const Access& access);
  void load(const Access& access, const Op& op);
  void store(const Access& access, const Op& op);

  Launch& launch_;
  Watching watching_;
  std::vector<BlockState> blocks_;  // By slot.
};

}  // namespace gpulab::emulator
