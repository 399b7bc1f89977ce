// What L2 does for a whole launch, judged from a few of its blocks.
//
// A line that the sample has not met before may still be in L2, because another SM's block has
// fetched it. How often that is follows from the buffer's size: if all the blocks together ask for
// more than it holds, the rest is used again.
#pragma once

#include <unordered_map>

#include "timing/sample.hpp"

namespace gpulab::timing {

// The chances for a line that the sample meets for the first time.
struct Fate {
  double is_fetched = 0;  // From DRAM, if it is read.
  double is_written_back = 0;
  double is_dropped_early = 0;  // Before other writes have made its sectors whole.
  double is_on_its_way = 0;     // Another block has only just asked DRAM for it.
};

// What earlier launches have left in L2.
class L2Contents {
 public:
  L2Contents(const GpuSpec& gpu, const Timings& timings);

  double bytes_of(Address buffer) const;
  // A launch has used so many bytes of each of these buffers.
  void add(const std::map<Address, double>& used);

  double capacity;
  double local_capacity;  // For local memory, all of which is written before it is read.

 private:
  double streamed_ = 0;
  std::map<Address, std::pair<double, double>> buffers_;  // When each was used, and how much of it.
};

class Footprint {
 public:
  struct Line {
    u64 address = 0;
    const Fate* fate = nullptr;
    u32 read_words = 0, written_words = 0;  // By all the blocks that are replayed.
    bool is_alone = true;                   // The other line of its 256 bytes is not used.
  };

  // `replayed` stand for `scale` times as many blocks.
  Footprint(const Sample& sample, const Records& replayed, double scale,
            const std::vector<MachineOp>& ops, L2Contents& l2);

  // For each of the warp's LineUses of global memory, its place among lines().
  const std::vector<u32>& places_of(const WarpRecord& warp) const { return places_.at(&warp); }
  const std::vector<Line>& lines() const { return lines_; }
  const Fate& local_fate() const { return local_fate_; }
  // Bytes that the whole launch brings into L2 for each line that the sample does.
  double crowding() const { return crowding_; }

 private:
  struct Buffer {
    Index bytes = 0;
    double lines = 0, read = 0, written = 0;  // What the sample used, in bytes.
    Fate fate;
  };

  void add(const WarpRecord& warp, const std::vector<MachineOp>& ops);

  std::map<Address, Buffer> buffers_;
  std::unordered_map<u64, u32> place_of_line_;
  std::vector<Line> lines_;
  std::map<const WarpRecord*, std::vector<u32>> places_;
  double local_bytes_ = 0;
  Fate local_fate_;
  double crowding_ = line_bytes;
};

// A bit for each sector that has any of these words, or for each that has them all.
constexpr u32 sectors_in(u32 words) {
  return ((words & 0xff) != 0 ? 1 : 0) | ((words & 0xff00) != 0 ? 2 : 0) |
         ((words & 0xff0000) != 0 ? 4 : 0) | (words >> 24 != 0 ? 8 : 0);
}
constexpr u32 whole_sectors_in(u32 words) { return ~sectors_in(~words) & 0xf; }

// DRAM gives two sectors at a time.
constexpr u32 with_partners(u32 sectors) {
  return sectors | (sectors & 5) << 1 | (sectors & 10) >> 1;
}

}  // namespace gpulab::timing
