#include "emulator/observers/shadow.hpp"
#include <utility>

namespace gpulab::emulator {
namespace {

void split_in_two(ZeroedArray<Visit>& cells) {
  ZeroedArray<Visit> halves(2 * cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (cells[i].time != 0) halves[2 * i] = halves[2 * i + 1] = cells[i];
  }
  cells = std::move(halves);
}

}  // namespace

void History::split_cells() {
  split_in_two(latest_);
  split_in_two(farthest_);
  for (const auto& [cell, visits] : std::exchange(others_, {}))
    others_[2 * cell] = others_[2 * cell + 1] = visits;
}

void History::keep_latest(u32 cell, const Vantage& vantage, bool keeps_all) {
  const auto distance = [&](const Visit& other) {
    if (vantage.follows(other)) return 0;
    return block_of(other.thread) != block_of(vantage.thread) ? 3
           : warp_of(other.thread) != warp_of(vantage.thread) ? 2
                                                              : 1;
  };
  if (farthest_.empty()) farthest_ = ZeroedArray<Visit>(latest_.size());
  Visit nearer = latest_[cell];
  if (distance(nearer) >= distance(farthest_[cell])) std::swap(nearer, farthest_[cell]);
  if (!keeps_all || vantage.follows(nearer)) return;

  std::vector<Visit>& others = others_[cell];
  if (!others.empty() && vantage.follows(others.back()))
    std::erase_if(others, [&](const Visit& other) { return vantage.follows(other); });
  if (others.size() < most_others) others.push_back(nearer);
}

History& Shadow::prepare(const Region& region, u32 width, Manner manner) {
  for (; cells_in(width) == 0; --shift_) {
    for (const Manner used : manners_) of(used).split_cells();
  }
  if (!of(manner).is_started()) {
    of(manner).start(round_up(region.size(), 4) >> shift_);
    manners_.push_back(manner);
  }
  return of(manner);
}

}  // namespace gpulab::emulator
