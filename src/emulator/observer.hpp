// Analyses watch the execution through these events, and never change it.
#pragma once

#include "emulator/code.hpp"
#include "emulator/memory.hpp"

namespace gpulab::emulator {

class Block;

enum class AccessKind { load, store, atomic };

constexpr const char* verb(AccessKind kind) {
  return std::array{"reads", "writes", "atomically updates"}[static_cast<std::size_t>(kind)];
}

// Atomics and volatile accesses are strong: they are meant to meet, and cannot race each other.
// A volatile read of shared data is strong only within its warp, as old code relies on.
enum class Strength : u32 { plain, within_warp, strong };

// What one instruction of one warp did to one region. Its lanes are all within bounds.
struct Access {
  const Warp* warp;
  Pc pc;
  AccessKind kind;
  Strength strength;
  u32 width;  // Bytes a lane.
  Region* region;
  LaneMask lanes;
  alignas(32) Lanes<u32> offsets;
  LaneMask changed = 0;    // The lanes that left other bytes than they found.
  bool continues = false;  // The same instruction has already touched another region.

  ptx::Space space() const { return region->space(); }
  bool reads() const { return kind != AccessKind::store; }
  bool writes() const { return kind != AccessKind::load; }
};

enum class FenceScope { block, device };

// Lanes that wait at a barrier.
struct Arrival {
  const Warp* warp;
  LaneMask lanes;
  Pc pc;
  Pc kernel_pc;  // The same, or else the kernel's call that led there.
};

struct BarrierPass {
  const Block& block;
  const std::vector<Arrival>& arrivals;
  bool is_whole_block;
  bool is_aligned;  // All threads must be at the same instruction, as for __syncthreads.
};

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void block_started(const Block& /*block*/) {}
  virtual void accessed(const Access& /*access*/) {}
  virtual void fenced(const Warp& /*warp*/, LaneMask /*lanes*/, FenceScope /*scope*/) {}
  virtual void warp_synchronised(const Warp& /*warp*/, LaneMask /*lanes*/) {}
  virtual void barrier_passed(const BarrierPass& /*pass*/) {}
};

}  // namespace gpulab::emulator
