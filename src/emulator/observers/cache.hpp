#pragma once

#include <map>
#include <span>

#include "emulator/observer.hpp"
#include "os/zeroed_array.hpp"

namespace gpulab::emulator {

// L2, as far as the counters need it: one fully associative cache that drops its oldest sector.
// It starts out cold and lasts from launch to launch.
class Cache {
 public:
  explicit Cache(Index bytes);

  // Returns the sectors that must move to or from DRAM for this access.
  Index touch(const Access& access, std::span<const u32> sectors);

 private:
  struct Sector {
    u32 arrival = 0;  // The clock when it came in.
    bool is_dirty = false;
  };

  u32 capacity_;
  u32 clock_;  // Counts arrivals, from far enough on that all sectors have been dropped.
  std::map<const Region*, ZeroedArray<Sector>> sectors_;
};

}  // namespace gpulab::emulator
