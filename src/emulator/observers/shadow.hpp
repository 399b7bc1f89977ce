// What the race checker remembers of each word of a region.
#pragma once

#include "emulator/observer.hpp"
#include "emulator/observers/knowledge.hpp"
#include "os/zeroed_array.hpp"

namespace gpulab::emulator {

// One thread's access.
struct Visit {
  ThreadId thread = 0;
  Time time = 0;  // Zero if there has been none.
  u32 pc : 29 = 0;
  Strength strength : 2 = Strength::plain;
  u32 is_atomic : 1 = 0;
};

// Of all the reads since the last write: the latest, and one more that is not ordered with it.
using Readers = std::array<Visit, 2>;

// A cell is a word until the region is first touched in smaller pieces.
class Shadow {
 public:
  // Makes the cells small enough for an access of `width`, and the array that it will fill.
  void prepare(const Region& region, u32 width, bool writes);

  u32 first_cell(u32 offset) const { return offset >> shift_; }
  u32 cells_in(u32 width) const { return width >> shift_; }
  u32 offset_of(u32 cell) const { return cell << shift_; }

  // Each is empty until it is needed: inputs are never written, and outputs never read.
  ZeroedArray<Visit> writers;
  ZeroedArray<Readers> readers;

 private:
  int shift_ = 2;
};

}  // namespace gpulab::emulator
