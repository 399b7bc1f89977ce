// What the warps of one block did, as far as time depends on it.
#pragma once

#include <map>

#include "emulator/observer.hpp"
#include "timing/machine_op.hpp"

namespace gpulab::timing {

inline constexpr Index line_bytes = 128;

// What a request does to one line of memory. In shared memory it stands for a contended word.
struct LineUse {
  u64 line = 0;    // Its address over line_bytes. In local memory, the word of the stack.
  u32 words = 0;   // A bit for each.
  u8 passes = 0;   // Of an atomic: for each sector, the most lanes that want one word of it.
  u8 longest = 0;  // The most of those.
  u8 sector = 0;   // That which has them.
};

// One instruction's use of memory.
struct Request {
  u32 step = 0;  // Among WarpRecord::pcs.
  ptx::Space space = ptx::Space::global;
  u16 wavefronts = 0;
  u16 line_count = 0;
  u32 first_line = 0;
};

struct WarpRecord {
  std::vector<Pc> pcs;
  std::vector<Request> requests;
  std::vector<LineUse> lines;
  // By Pc: how often it ran, and how often that is in `pcs`. They differ where a loop was cut
  // short.
  std::vector<Index> executed, recorded;
  Index instructions = 0;

  bool is_whole() const { return instructions == std::ssize(pcs); }
  // How many executions one that was recorded stands for.
  double weight(Pc pc) const {
    return is_whole() ? 1 : static_cast<double>(executed[pc]) / static_cast<double>(recorded[pc]);
  }
  std::span<const LineUse> lines_of(const Request& request) const {
    return std::span(lines).subspan(request.first_line, request.line_count);
  }
};

class LoopSkipper;

class BlockRecord final : public emulator::Follower {
 public:
  // A warp's record holds about `allowance` instructions and lines, and then passes over loops.
  BlockRecord(const std::vector<MachineOp>& ops, Index allowance)
      : ops_(ops), allowance_(allowance) {}

  void block_started(const emulator::Block& block) override;
  void stepping(emulator::Warp& warp) override;
  void accessed(const emulator::Access& access) override;
  void stack_accessed(const emulator::StackAccess& access) override;

  Index instructions() const;
  Index size() const;  // Of the record, in the units of the allowance.

  LoopSkipper* skipper = nullptr;  // If what the block computes does not matter.
  std::vector<WarpRecord> warps;
  std::map<Address, Index> swaps;    // How often a loop round atomicCAS changed each word.
  std::map<Address, Index> buffers;  // The bytes of each that it used, by its start.

 private:
  struct Allowance {
    Index left, next;
  };

  Request* request_of(const emulator::Warp& warp, Pc pc, ptx::Space space);
  static LineUse& use_of(WarpRecord& record, u64 line);
  void add_lines(WarpRecord& record, const emulator::Access& access) const;
  void add_shared(WarpRecord& record, const emulator::Access& access) const;

  const std::vector<MachineOp>& ops_;
  Index allowance_;
  std::vector<Allowance> allowances_;
  bool is_recording_ = false;  // The instruction that is running.
};

}  // namespace gpulab::timing
