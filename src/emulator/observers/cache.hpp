#pragma once

#include <map>
#include <span>

#include "emulator/observer.hpp"
#include "os/zeroed_array.hpp"
#include "results/counters.hpp"

namespace gpulab::emulator {

class SectorSink {
 public:
  struct Use {
    const Region* region;
    AccessKind kind;
    Pc pc;
  };

  // Counts, at the use's Pc, the sectors that must move to or from DRAM for it.
  virtual void touch(const Use& use, std::span<const u32> sectors,
                     std::span<Counters> counters) = 0;

 protected:
  ~SectorSink() = default;
};

// L2, as far as the counters need it: one fully associative cache that drops its oldest sector.
// It starts out cold and lasts from launch to launch.
class Cache final : public SectorSink {
 public:
  explicit Cache(Index bytes);

  void touch(const Use& use, std::span<const u32> sectors, std::span<Counters> counters) override;
  // A hint that they will soon be touched, since their states are mostly not in the CPU's cache.
  void prefetch(const Region& region, std::span<const u32> sectors);

  Index bytes_of_state() const;
  Cache copy() const;

 private:
  struct Sector {
    u32 arrival : 31;  // The clock when it came in.
    bool is_dirty : 1;
  };

  const ZeroedArray<Sector>& states_of(const Region& region);

  u32 capacity_;
  u32 clock_;  // Counts arrivals, from far enough on that all sectors have been dropped.
  std::map<const Region*, ZeroedArray<Sector>> sectors_;
};

// Keeps the uses until it is their turn, since what a cache does depends on their order.
class SectorLog final : public SectorSink {
 public:
  void touch(const Use& use, std::span<const u32> sectors, std::span<Counters> counters) override;
  void replay(Cache& cache, std::span<Counters> counters) const;

 private:
  std::vector<std::pair<Use, u32>> uses_;  // And how many sectors each has.
  std::vector<u32> sectors_;
};

}  // namespace gpulab::emulator
