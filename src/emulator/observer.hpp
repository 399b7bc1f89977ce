// Analyses watch the execution through these events, and never change it.
#pragma once

#include "emulator/code.hpp"
#include "emulator/memory.hpp"
#include "emulator/shape.hpp"

namespace gpulab::emulator {

class Block;
struct Activation;

enum class AccessKind { load, store, atomic };

constexpr const char* verb(AccessKind kind) {
  return std::array{"reads", "writes", "atomically updates"}[static_cast<std::size_t>(kind)];
}

// Whom an access is meant to meet.
enum class Strength {
  read_only,  // Through the read-only cache, which sees no write of the same launch.
  plain,
  is_volatile,
  block,  // An atomic of that scope.
  device,
};

// A copy that is asynchronous writes from when it is issued until it has landed.
enum class Stage { whole, issued, landed };

// Loads that are made together: see decode/fusion.hpp.
struct LoadFamily {
  struct Member {
    Pc pc;
    s32 distance;  // From the first one's address.
    std::array<Reg, 4> results;
  };
  std::vector<Member> members;
  s32 lowest = 0, highest = 0;
};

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
  bool acquires = false;
  Stage stage = Stage::whole;
  LaneMask changed = 0;          // The lanes that left other bytes than they found.
  bool continues = false;        // The same instruction has already touched another region.
  const Shape* shape = nullptr;  // If it is known. It lasts only while the access is announced.
  const LoadFamily* family = nullptr;  // If it stands for them all.

  ptx::Space space() const { return region->space(); }
  bool reads() const { return kind != AccessKind::store; }
  bool writes() const { return kind != AccessKind::load; }
  bool is_strong() const { return strength > Strength::plain; }
  bool is_one_row() const { return shape != nullptr && shape->is_one_row && width == 4; }
};

// The same, for the threads' own stacks.
struct StackAccess {
  const Warp& warp;
  AccessKind kind;
  u32 width;
  LaneMask lanes;
  const Lanes<u32>& offsets;
};

// Where each of `lanes` got its result from.
struct Shuffled {
  const Warp& warp;
  Pc pc;
  Reg result;
  LaneMask lanes;
  const Lanes<int>& sources;
  LaneMask without_source;  // Their source lane took no part.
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
  // If not, it will hear of each member as it comes.
  virtual bool accepts_family(const Access& /*first*/) { return false; }
  virtual void stack_accessed(const StackAccess& /*access*/) {}
  // Arguments or results move from one frame to another.
  virtual void stack_copied(const Warp& /*warp*/, LaneMask /*lanes*/, FrameSlot /*to*/,
                            u32 /*from*/) {}
  virtual void entered(const Warp& /*warp*/, LaneMask /*lanes*/, const Activation& /*call*/) {}
  virtual void returned(const Warp& /*warp*/, LaneMask /*lanes*/, const Activation& /*call*/) {}
  virtual void shuffled(const Shuffled& /*shuffle*/) {}
  // The `absent` lanes have exited, though the mask of the call at `pc` names them.
  virtual void stopped_waiting(const Warp& /*warp*/, Pc /*pc*/, LaneMask /*lanes*/,
                               LaneMask /*absent*/) {}
  // The copies that these lanes have issued will have landed once the mbarrier's phase is over.
  virtual void copies_tied(const Warp& /*warp*/, LaneMask /*lanes*/, u32 /*mbarrier*/) {}
  virtual void phase_awaited(const Warp& /*warp*/, u32 /*mbarrier*/) {}
  // A fence acquires what its thread has read, and may release what the thread has done.
  virtual void acquired(const Warp& /*warp*/, LaneMask /*lanes*/) {}
  virtual void fenced(const Warp& /*warp*/, LaneMask /*lanes*/, FenceScope /*scope*/) {}
  virtual void warp_synchronised(const Warp& /*warp*/, LaneMask /*lanes*/) {}
  virtual void barrier_passed(const BarrierPass& /*pass*/) {}
};

// Watches one block, and hears of its start, its accesses and each of its instructions.
class Follower : public Observer {
 public:
  virtual void stepping(Warp& warp) = 0;
};

class Sampler {
 public:
  // Null for a block that is not in the sample.
  virtual Follower* follower_of(Index block) = 0;

 protected:
  ~Sampler() = default;
};

// Gets global memory ready for an access that is about to be made.
class Preparer {
 public:
  virtual void prepare(const Access& access) = 0;

 protected:
  ~Preparer() = default;
};

}  // namespace gpulab::emulator
