// Runs a launch's blocks on all the CPU's cores, with just the outcome of running them in turn.
//
// The first blocks do run in turn, and show which buffers the kernel writes. The crew then bets
// that the others have nothing to do with one another. Each core has observers of its own, and what
// depends on order is put aside and done in order. If a block has any finding, or uses a byte that
// another writes, the bet is lost: all is undone, and the blocks run in turn after all.
#pragma once

#include "emulator/observers/checks.hpp"

namespace gpulab::emulator {

class Crew {
 public:
  Crew(Launch& launch, Checks& checks, Cache& cache, std::optional<AccessPicture>& worst);

  // Before each block, if none is running. True if it has run that one and all the rest.
  bool takes_over(Index next, const Pace& pace);

 private:
  class Bet;

  Launch& launch_;
  Checks& checks_;
  Cache& cache_;
  std::optional<AccessPicture>& worst_;
  bool has_decided_;
  bool keeps_footprints_;  // Somebody else wants them too.
  FootprintRecorder own_footprints_;
};

}  // namespace gpulab::emulator
