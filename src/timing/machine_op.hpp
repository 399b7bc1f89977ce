// What a PTX instruction costs once ptxas has made machine code of it.
#pragma once

#include <utility>
#include <vector>

#include "emulator/code.hpp"
#include "hardware/timings.hpp"

namespace gpulab::timing {

using emulator::Pc;
using emulator::u16;
using emulator::u32;
using emulator::u64;
using emulator::u8;

// Each of an SM's four schedulers has one of each. FP32 needs only the scheduler itself.
enum class Unit : u8 { none, fp32, integer, multiplier, fp64, special, tensor };
inline constexpr std::size_t unit_count = static_cast<std::size_t>(Unit::tensor) + 1;
inline constexpr int scheduler_count = 4;

enum class Role : u8 {
  arithmetic,
  merged,  // It has become part of another instruction, and only passes its operands on.
  load,
  store,
  atomic,
  shuffle,
  async_copy,
  commit_copies,
  await_copies,
  fence,
  barrier,
  branch,
  skip,  // A branch over so few instructions that they are predicated instead.
  clock,
};

// The words that a kernel's code moves to local memory and back, for lack of registers.
struct Spills {
  Index stores = 0, loads = 0;
};

struct MachineOp {
  Role role = Role::arithmetic;
  Unit unit = Unit::none;
  float slots = 1;  // Cycles of its scheduler.
  float unit_cycles = 0;
  float latency = 4;  // Until its results can be used.
  float hold = 1;     // Until its warp can go on.

  ptx::Space space = ptx::Space::generic;
  std::optional<u32>
      base;          // Of a plain load or store: the register that its address is counted from,
  Index offset = 0;  // and how far.
  bool is_read_only = false;
  bool skips_l1 = false;
  bool is_uniform = false;   // The compiler knows that all lanes have the same address.
  bool is_combined = false;  // An atomic that one lane makes for them all.
  bool adds_floats = false;  // As an atomic.
  bool counts_up = false;    // An atomic that adds one, and whose result is not used.
  int least_wavefronts = 1;  // More, where neighbouring accesses have been merged into it.
  int groups_to_spare = 0;   // Of a wait for copies.
  float skipped_slots = 0;
  // Registers that did not fit, and go to local memory and back, each time that it runs.
  float spill_loads = 0, spill_stores = 0;

  bool hides_branch = false;  // For rare operands. Nothing is moved past it.
  bool is_indirect = false;   // Its address comes from global memory.
  bool is_steered = false;    // A branch in a loop, which depends on what global memory holds.
  bool exchanges = false;     // As a lock is released.
  bool retries = false;       // An atomicCAS in a loop.

  Pc origin = 0;           // Itself, unless it is a copy in an unrolled loop.
  std::vector<Pc> copies;  // That stand for it on all turns but the last of each round.
  bool ends_turn = false;

  std::vector<u32> reads, writes;  // Registers, by their first plane.

  bool accesses_memory() const {
    return role == Role::load || role == Role::store || role == Role::atomic ||
           role == Role::async_copy;
  }
};

// On its own, before any is merged with another.
MachineOp machine_op_of(const emulator::Op& op, const GpuSpec& gpu, const Timings& timings);

}  // namespace gpulab::timing
