#pragma once

#include "emulator/launch.hpp"
#include "emulator/observers/banks.hpp"
#include "emulator/observers/cache.hpp"

namespace gpulab::emulator {

// Counts what each memory instruction costs, and keeps the most wasteful access of all.
class TrafficCounter final : public Observer {
 public:
  TrafficCounter(Launch& launch, Cache& cache, std::optional<AccessPicture>& worst)
      : launch_(launch), cache_(cache), worst_(worst), patterns_(launch.code.ops.size()) {}

  void accessed(const Access& access) override;

 private:
  // Moving all lanes by whole words only renames the banks, so an instruction that keeps its
  // pattern keeps its cost.
  struct Pattern {
    LaneMask lanes = 0;
    Lanes<u32> offsets{};
    BankCost cost;
  };

  void count_global(const Access& access, Counters& counters);
  void count_shared(const Access& access, Counters& counters);
  void consider(const Access& access, Index cost, Index least_cost);

  Launch& launch_;
  Cache& cache_;
  std::optional<AccessPicture>& worst_;
  std::vector<Pattern> patterns_;  // By Pc.
};

}  // namespace gpulab::emulator
