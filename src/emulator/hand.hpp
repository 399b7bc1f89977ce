// One core of a crew: see crew.hpp.
#pragma once

#include "emulator/block.hpp"
#include "emulator/observers/checks.hpp"

namespace gpulab::emulator {

// What the blocks may do to global memory. All other buffers they may only read.
struct Rights {
  std::vector<Region*> written;
  std::vector<Region*> updated;  // Only by atomics whose results are not used.
};

// What some consecutive blocks leave to be done in order.
struct Stint {
  std::vector<Index> efforts;  // By block.
  SectorLog sectors;
  std::vector<std::function<void()>> atomics;
  std::optional<AccessPicture> worst;  // Of all that the hand has run.
};

class Hand final : Preparer {
 public:
  Hand(const Launch& whole, Analyses analyses, const Rights& rights, bool records_all_reads);

  // Runs so many blocks from the `first`. A long one calls `pause` now and then with its effort.
  // Throws Halt if the bet is lost.
  Stint run(Index first, Index count, const std::function<void(Index)>& pause);

  const std::vector<Counters>& counters() const { return launch_.counters; }
  const FootprintRecorder& footprints() const { return footprints_; }
  bool has_seen_return() const { return checks_.barriers.has_seen_return; }

 private:
  void prepare(const Access& access) override;

  const Rights& rights_;
  bool records_all_reads_;
  Findings findings_;
  std::string output_;
  Stint stint_;
  Launch launch_;
  Checks checks_;
  FootprintRecorder footprints_;
  std::optional<Block> block_;
};

}  // namespace gpulab::emulator
