// The blocks of a launch that the timing model looks at.
#pragma once

#include "emulator/launch.hpp"
#include "timing/recording.hpp"

namespace gpulab::timing {

// The instructions and lines that are replayed for one launch, at most about.
inline constexpr Index replay_size = 1 << 20;

using Records = std::vector<const BlockRecord*>;

double mean_instructions(const Records& blocks);
// The standard deviation of their instructions, over that mean.
double variation_of(const Records& blocks);

class Sample final : public emulator::Sampler {
 public:
  Sample(const std::vector<MachineOp>& ops, const emulator::Geometry& geometry);

  BlockRecord* follower_of(Index block) override;
  // For blocks that were not chosen at first.
  void add_typical(Index block);
  void add_next_typical();
  void forget(Index block) { records_.erase(block); }

  // Those of the blocks that have run.
  Records records_of(const std::vector<Index>& blocks) const;

  // The launch's blocks over those of the busiest SM.
  double sharers() const { return static_cast<double>(grid_.count()) / static_cast<double>(share); }

  bool has_indirect_stores() const {
    return std::ranges::any_of(
        ops_, [](const MachineOp& op) { return op.is_indirect && op.role == Role::store; });
  }

  bool has_steered_loops() const { return std::ranges::any_of(ops_, &MachineOp::is_steered); }

  // The blocks of the busiest SM, and how many of them it holds at once.
  Index share = 0, resident = 0;

  // Earlier launches, too, ran only in part, so the data that these blocks read are not all there.
  bool lacks_data = false;

  std::vector<Index> typical;     // The first few are spread over the grid, as all of them are.
  std::vector<Index> neighbours;  // Of the first of those, which may use the same memory.
  std::vector<Index> edges;       // The first and last often have work of their own.

 private:
  void add(std::vector<Index>& kind, Index block);

  const std::vector<MachineOp>& ops_;
  Dim3 grid_;
  Index allowance_ = 0;
  Index draws_ = 0;
  std::map<Index, BlockRecord> records_;
};

}  // namespace gpulab::timing
