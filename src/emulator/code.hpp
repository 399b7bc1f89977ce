// A kernel, decoded: names are resolved, and each instruction is a function over 32 lanes.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "emulator/registers.hpp"
#include "ptx/syntax.hpp"

namespace gpulab::emulator {

class DeviceLibrary;
class Platform;
class Warp;

// An index into Code::ops.
using Pc = u32;
inline constexpr Pc no_pc = ~Pc{0};

using Action = std::function<void(Warp&)>;

// How an instruction passes on a value that is undefined.
enum class Flow {
  computes,
  copies,
  selects,
  conjoins,  // A zero settles the result.
  disjoins,  // So does a true predicate.
  masks,     // As conjoins, and it may be the first step of setting a bit field.
  merges,    // The second step.
  packs,     // The result is partly defined if any part is.
  loads,
  stores,
  exchanges,
  shuffles,
  decides,  // It acts on its operands.
};

// What the race check knows of a load or an atomic, from the code round it.
enum class Purpose {
  data,
  wait,    // A volatile load in a loop that waits for it to change.
  signal,  // One that only chooses a branch.
  guess,   // A load before an atomicCAS, atomicMin or atomicMax, which allow for a stale value.
  sum,     // An atomic that adds.
  bound,   // One that takes a minimum or a maximum, or sets or clears bits.
  swap,
};

// A pointer that must not overlap the others: an extern __shared__ array or a __restrict__
// parameter.
struct Base {
  std::string name;
  Reg address;  // Of the array, or of the argument.
  std::optional<std::size_t> argument;
};

struct Op {
  Action run;
  std::optional<Reg> guard;
  bool is_plain = false;  // Its lanes go on to the next instruction, without waiting for any other.
  u32 stretch = 0;  // So many from this one on are plain and unguarded, and only it is entered.

  std::vector<Pc> targets;  // Where it may jump to.
  bool leaves = false;      // The function or the kernel.
  Pc rejoin = no_pc;        // Where lanes that part here meet again.

  const ptx::Instruction* instruction = nullptr;
  ptx::SourceLine source;
  std::vector<std::pair<const ptx::Operand*, Reg>> results;
  std::vector<Reg> sources, addresses;

  // These follow from the flow of data.
  Flow flow = Flow::computes;
  Purpose purpose = Purpose::data;
  bool is_result_used = false;
  bool tests_flag = false;          // It is atomic or volatile, and what it reads is compared.
  bool stores_aggregate = false;    // It copies a struct or an array, or a part of one.
  std::optional<std::size_t> base;  // Of its address, among Code::bases.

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
  const ptx::Function* function = nullptr;
  u32 frame_bytes = 0;
  std::vector<FrameSlot> parameters, returns, locals;
  std::vector<u32> unset_planes;                     // Some path reads them before it writes them.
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
  std::vector<Index> dimensions;
};

// One of the arrays that the compiler has merged into a function's frame.
struct LocalArray {
  const Routine* routine;
  FrameSlot slot;
};

// A register such as %tid.x.
struct SpecialRegister {
  u32 (*value)(const Warp&, int lane);
  bool differs_by_block = false;
};

struct Code {
  const ptx::Module* module = nullptr;
  std::vector<Op> ops;
  std::vector<Routine> routines;  // In the order of the module's functions.
  std::size_t kernel = 0;

  u32 planes = 2;  // The first two are the sink.
  std::vector<std::pair<Reg, u64>> constants;
  std::vector<std::pair<Reg, SpecialRegister>> specials;
  std::vector<SharedVariable> shared;
  std::vector<Address> arguments;  // Where each of the kernel's arguments is put.
  std::vector<LocalArray> local_arrays;
  std::vector<Base> bases;
  // It has fences, or barriers for some threads only, so that any thread may be ordered before any
  // other.
  bool orders_finely = false;
};

}  // namespace gpulab::emulator
