// A kernel as the timing model runs it: lowered, and in the order that ptxas would choose.
#pragma once

#include "timing/recording.hpp"

namespace gpulab::timing {

// One instruction of a warp's run.
struct Step {
  static constexpr u32 none = ~u32{0};

  Pc pc = 0;
  u32 request : 31 = none >> 1;  // Among WarpRecord::requests, if it has one.
  bool jumps : 1 = false;

  bool has_request() const { return request != none >> 1; }
};

class MachineCode {
 public:
  // `registers` is what ptxas gave each thread, which limits how many loads it can start early.
  MachineCode(const emulator::Code& code, int registers, Spills spills, const GpuSpec& gpu,
              const Timings& timings);

  const std::vector<MachineOp>& ops() const { return ops_; }
  u32 planes() const { return planes_; }
  u32 spilled_words() const {
    return std::min<Index>(spills_.stores, max_registers_per_thread - registers_ + 1);
  }

  std::vector<Step> steps_of(const WarpRecord& record);

 private:
  // Of instructions with no branch or barrier between them, as positions among `pcs`.
  const std::vector<u32>& order_of(std::span<const Pc> pcs);

  std::vector<MachineOp> ops_;
  u32 planes_;
  int registers_;
  Spills spills_;
  Timings timings_;
  struct ByContents {
    using is_transparent = void;
    bool operator()(std::span<const Pc> a, std::span<const Pc> b) const {
      return a.size() != b.size() ? a.size() < b.size()
                                  : std::ranges::lexicographical_compare(a, b);
    }
  };
  std::map<std::vector<Pc>, std::vector<u32>, ByContents> orders_;
};

}  // namespace gpulab::timing
