#include "timing/sample.hpp"

#include <cmath>
#include <numbers>

namespace gpulab::timing {

double mean_instructions(const Records& blocks) {
  double sum = 0;
  for (const BlockRecord* block : blocks) sum += static_cast<double>(block->instructions());
  return sum / static_cast<double>(blocks.size());
}

double variation_of(const Records& blocks) {
  const double mean = mean_instructions(blocks);
  double squares = 0;
  for (const BlockRecord* block : blocks)
    squares += std::pow(static_cast<double>(block->instructions()) - mean, 2);
  return std::sqrt(squares / static_cast<double>(blocks.size())) / mean;
}

Sample::Sample(const std::vector<MachineOp>& ops, const emulator::Geometry& geometry)
    : ops_(ops), grid_(geometry.grid) {
  const Dim3 grid = geometry.grid;
  const Index blocks = grid.count();
  share = ceil_div(blocks, geometry.sm_count);
  resident = std::clamp<Index>(geometry.blocks_per_sm, 1, share);
  allowance_ =
      replay_size / std::max<Index>(8, resident * ceil_div(geometry.block.count(), warp_size));

  const Index wanted = std::max<Index>(8, std::min(share, std::max<Index>(48, 4 * resident)));
  for (Index k = 0; k < std::min(wanted, blocks); ++k)
    blocks <= wanted ? add_typical(k) : add_next_typical();
  for (const Index distance : {Index{1}, grid.x}) {
    if (distance <= typical.front()) add(neighbours, typical.front() - distance);
  }
  for (const Index block : {Index{0}, blocks - 1}) add(edges, block);
}

void Sample::add(std::vector<Index>& kind, Index block) {
  records_.try_emplace(block, ops_, allowance_);
  if (std::ranges::count(kind, block) == 0) kind.push_back(block);
}

void Sample::add_typical(Index block) { add(typical, block); }

// Steps of two irrational lengths cover a plane evenly, and fall in with no period of the data.
void Sample::add_next_typical() {
  const auto steps = static_cast<double>(draws_++);
  const auto part = [&](double length, Index whole) {
    const double turns = 0.4 + steps * length;
    const auto place = static_cast<Index>((turns - std::floor(turns)) * static_cast<double>(whole));
    // Where 2, 4 or 8 blocks share sectors, an odd one shares them with the neighbour before it.
    return steps == 0 ? std::min(place | 1, whole - 1) : place;
  };
  add_typical(part(std::numbers::phi, grid_.x) +
              grid_.x * part(std::numbers::sqrt2, grid_.y * grid_.z));
}

BlockRecord* Sample::follower_of(Index block) {
  const auto found = records_.find(block);
  return found == records_.end() ? nullptr : &found->second;
}

Records Sample::records_of(const std::vector<Index>& blocks) const {
  Records records;
  for (const Index block : blocks) {
    const auto found = records_.find(block);
    if (found != records_.end() && found->second.instructions() > 0)
      records.push_back(&found->second);
  }
  return records;
}

}  // namespace gpulab::timing
