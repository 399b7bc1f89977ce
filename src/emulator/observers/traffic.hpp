#pragma once

#include "emulator/launch.hpp"
#include "emulator/observers/banks.hpp"
#include "emulator/observers/cache.hpp"
#include "emulator/observers/coalescing.hpp"

namespace gpulab::emulator {

// Counts what each memory instruction costs, and keeps the most wasteful access of all.
class TrafficCounter final : public Observer {
 public:
  TrafficCounter(Launch& launch, SectorSink& cache, std::optional<AccessPicture>& worst)
      : launch_(launch), cache_(cache), worst_(worst), patterns_(launch.code.ops.size()) {}

  void accessed(const Access& access) override;

 private:
  // Moving all lanes by whole words only renames the banks, and by whole sectors the sectors. So an
  // instruction that keeps its shape keeps its cost.
  struct Pattern {
    u32 version = 0;  // Of the shape.
    u32 first_offset = 0, unit = 0;
    BankCost cost;
    Touched sectors;

    // False if it has to be worked out anew.
    bool follows(const Access& access, u32 unit_bytes);
  };

  void price_shared(const Access& access, Pattern& pattern);
  void count_global(const Access& access, Counters& counters);
  void count_shared(const Access& access, Counters& counters);
  void consider(const Access& access, Index cost, Index least_cost);

  Launch& launch_;
  SectorSink& cache_;
  std::optional<AccessPicture>& worst_;
  std::vector<Pattern> patterns_;  // By Pc.
};

}  // namespace gpulab::emulator
