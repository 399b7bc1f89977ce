// What the race checker remembers of each word of a region.
#pragma once

#include <unordered_map>
#include "emulator/observers/knowledge.hpp"
#include "emulator/observers/manner.hpp"
#include "os/zeroed_array.hpp"

namespace gpulab::emulator {

// One thread's access.
struct Visit {
  ThreadId thread = 0;
  Time time = 0;  // Zero if there has been none.
  Pc pc = 0;
};

// Settles the common cases: no earlier access, the same thread, or a barrier between.
struct Vantage {
  ThreadId thread;
  Time barrier_time;
  bool is_shared;  // Then whatever is older than the barrier is over, whichever block it was.

  bool follows(const Visit& earlier) const {
    return earlier.time == 0 || earlier.thread == thread ||
           (earlier.time < barrier_time &&
            (is_shared || block_of(earlier.thread) == block_of(thread)));
  }
};

// The accesses of one manner to each cell, without those that a later one follows.
//
// Where only barriers order threads, two are enough: the latest, and that of the thread farthest
// from it. Whatever follows both follows them all.
class History {
 public:
  // A cell keeps so many beside those two, if it keeps all.
  static constexpr std::size_t most_others = 1024;

  void start(std::size_t cells) { latest_ = ZeroedArray<Visit>(cells); }
  bool is_started() const { return !latest_.empty(); }
  void split_cells();

  void add(u32 cell, const Visit& visit, const Vantage& vantage, bool keeps_all) {
    if (!vantage.follows(latest_[cell])) keep_latest(cell, vantage, keeps_all);
    latest_[cell] = visit;
  }

  // Once a write has been checked against them.
  void drop_others(u32 cell) {
    if (!others_.empty()) others_.erase(cell);
  }

  template <class Function>
  void for_each(u32 cell, Function visit) const {
    visit(latest_[cell]);
    if (farthest_.empty()) return;
    visit(farthest_[cell]);
    if (others_.empty()) return;
    if (const auto found = others_.find(cell); found != others_.end()) {
      for (const Visit& other : found->second) visit(other);
    }
  }

  const Visit& latest(u32 cell) const { return latest_[cell]; }

 private:
  void keep_latest(u32 cell, const Vantage& vantage, bool keeps_all);

  ZeroedArray<Visit> latest_, farthest_;
  std::unordered_map<u32, std::vector<Visit>> others_;
};

// A cell is a word until the region is first touched in smaller pieces.
class Shadow {
 public:
  // Makes the cells small enough for an access of `width`, and gives the history that it joins.
  History& prepare(const Region& region, u32 width, Manner manner);

  u32 first_cell(u32 offset) const { return offset >> shift_; }
  u32 cells_in(u32 width) const { return width >> shift_; }
  u32 offset_of(u32 cell) const { return cell << shift_; }

  // Most regions are touched in only one or two.
  const std::vector<Manner>& manners() const { return manners_; }
  History& of(Manner manner) { return histories_[static_cast<std::size_t>(manner)]; }

 private:
  int shift_ = 2;
  std::vector<Manner> manners_;
  std::array<History, manner_count> histories_;
};

}  // namespace gpulab::emulator
