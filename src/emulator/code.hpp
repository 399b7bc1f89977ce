// A kernel, decoded: names are resolved, and each instruction is a function over 32 lanes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "emulator/registers.hpp"
#include "ptx/syntax.hpp"

namespace gpulab::emulator {

class Platform;
class Warp;

// An index into Code::ops.
using Pc = u32;
inline constexpr Pc no_pc = ~Pc{0};

using Action = std::function<void(Warp&)>;

struct Op {
  Action run;
  std::optional<Reg> guard;

  std::vector<Pc> targets;  // Where it may jump to.
  bool leaves = false;      // The function or the kernel.
  Pc rejoin = no_pc;        // Where lanes that part here meet again.

  // For the estimate: about how many machine instructions it becomes, and whether it passes
  // through the same pipe as shared memory.
  int issue_slots = 1;
  bool uses_crossbar = false;

  const ptx::Instruction* instruction = nullptr;
  ptx::SourceLine source;
  std::vector<std::pair<const ptx::Operand*, Reg>> results;

  bool falls_through() const { return guard || (targets.empty() && !leaves); }
};

// A part of a thread's stack frame.
struct FrameSlot {
  u32 offset = 0;
  u32 bytes = 0;
};

// A function. Its registers are its own planes of the warp's one register file, which a call has
// to save only if the function is already running.
struct Routine {
  Pc entry = no_pc;
  u32 first_plane = 0;
  u32 end_plane = 0;
  u32 frame_bytes = 0;
  std::vector<FrameSlot> parameters, returns;
  std::vector<std::pair<Reg, u32>> frame_addresses;  // Set on entry, from these offsets.
};

// Where cooperative groups keep what tiles wider than a warp need. It starts as zeros, and
// they race on it on purpose.
inline constexpr std::string_view reserved_shared_name = "(reserved)";

struct SharedVariable {
  std::string name;
  u32 offset = 0;
  u32 bytes = 0;
  u32 alignment = 1;
  bool is_dynamic = false;
};

// A register such as %tid.x.
struct SpecialRegister {
  u32 (*value)(const Warp&, int lane);
  bool differs_by_block = false;
};

struct Code {
  std::vector<Op> ops;
  std::vector<Routine> routines;  // In the order of the module's functions.
  std::size_t kernel = 0;

  u32 planes = 2;  // The first two are the sink.
  std::vector<std::pair<Reg, u64>> constants;
  std::vector<std::pair<Reg, SpecialRegister>> specials;
  std::vector<SharedVariable> shared;
  std::vector<Address> arguments;  // Where each of the kernel's arguments is put.
};

}  // namespace gpulab::emulator
