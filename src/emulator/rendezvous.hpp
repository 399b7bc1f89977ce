// Instructions such as shfl.sync, at which the lanes named in a mask wait for each other. They
// need not be at the same instruction, only at the same kind.
#pragma once

#include <string>

#include "emulator/paths.hpp"

namespace gpulab::emulator {

// What each lane brought.
struct Offers {
  Lanes<u64> values{};
  Lanes<LaneMask> members{};
  LaneMask present = 0;  // The lanes that have met.
  Pc pc = 0;             // Of the lanes that are being finished.
};

struct Collective {
  std::string kind;
  // Writes the results of `lanes`.
  std::function<void(Warp&, LaneMask lanes, const Offers&)> finish;
};

class Rendezvous {
 public:
  // For the warp's active lanes. `collective` must outlive the launch.
  void meet(Warp& warp, const Collective& collective, const Lanes<u64>& values,
            const Lanes<LaneMask>& members);

  // After lanes have exited, since nobody waits for those.
  void release_complete_groups(Warp& warp);

  struct Waiter {
    Path path;
    const Collective* collective;
  };
  const std::vector<Waiter>& waiters() const { return waiters_; }
  LaneMask wanted_by(LaneMask lanes) const;

 private:
  void check_masks(const Warp& warp, LaneMask lanes) const;
  bool release_group_of(Warp& warp, const Waiter& first);

  Offers offers_;
  std::vector<Waiter> waiters_;
};

}  // namespace gpulab::emulator
