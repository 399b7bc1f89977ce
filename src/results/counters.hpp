// What the emulator counts. A request is one instruction of one warp.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "core/geometry.hpp"

namespace gpulab {

struct Counters {
  Index global_load_requests = 0;
  Index global_load_sectors = 0;
  Index global_store_requests = 0;
  Index global_store_sectors = 0;
  Index global_atomic_requests = 0;
  Index global_atomic_sectors = 0;
  Index global_excess_sectors = 0;
  Index global_lines = 0;
  Index dram_sectors = 0;
  Index shared_load_requests = 0;
  Index shared_load_wavefronts = 0;
  Index shared_load_bank_conflicts = 0;
  Index shared_store_requests = 0;
  Index shared_store_wavefronts = 0;
  Index shared_store_bank_conflicts = 0;
  Index shared_atomic_requests = 0;
  Index shared_atomic_wavefronts = 0;
  Index local_load_requests = 0;
  Index local_store_requests = 0;
  Index constant_requests = 0;
  Index constant_replays = 0;
  Index warp_instructions = 0;
  Index thread_instructions = 0;
  Index divergent_branches = 0;
  Index barriers = 0;

  Counters& operator+=(const Counters& other);

  Index global_requests() const {
    return global_load_requests + global_store_requests + global_atomic_requests;
  }
  Index shared_requests() const {
    return shared_load_requests + shared_store_requests + shared_atomic_requests;
  }
  Index shared_wavefronts() const {
    return shared_load_wavefronts + shared_store_wavefronts + shared_atomic_wavefronts;
  }
  Index bank_conflicts() const { return shared_load_bank_conflicts + shared_store_bank_conflicts; }

  // By its name in the JSON, or nothing if there is no such counter.
  std::optional<Index> named(std::string_view name) const;

  // Nothing where there was nothing to divide by.
  std::optional<double> sectors_per_request() const;
  std::optional<double> active_lanes() const;
};

struct NamedCounter {
  const char* name;
  Index Counters::*member;
};

inline constexpr auto all_counters = std::to_array<NamedCounter>({
    {"global_load_requests", &Counters::global_load_requests},
    {"global_load_sectors", &Counters::global_load_sectors},
    {"global_store_requests", &Counters::global_store_requests},
    {"global_store_sectors", &Counters::global_store_sectors},
    {"global_atomic_requests", &Counters::global_atomic_requests},
    {"global_atomic_sectors", &Counters::global_atomic_sectors},
    {"global_excess_sectors", &Counters::global_excess_sectors},
    {"global_lines", &Counters::global_lines},
    {"dram_sectors", &Counters::dram_sectors},
    {"shared_load_requests", &Counters::shared_load_requests},
    {"shared_load_wavefronts", &Counters::shared_load_wavefronts},
    {"shared_load_bank_conflicts", &Counters::shared_load_bank_conflicts},
    {"shared_store_requests", &Counters::shared_store_requests},
    {"shared_store_wavefronts", &Counters::shared_store_wavefronts},
    {"shared_store_bank_conflicts", &Counters::shared_store_bank_conflicts},
    {"shared_atomic_requests", &Counters::shared_atomic_requests},
    {"shared_atomic_wavefronts", &Counters::shared_atomic_wavefronts},
    {"local_load_requests", &Counters::local_load_requests},
    {"local_store_requests", &Counters::local_store_requests},
    {"constant_requests", &Counters::constant_requests},
    {"constant_replays", &Counters::constant_replays},
    {"warp_instructions", &Counters::warp_instructions},
    {"thread_instructions", &Counters::thread_instructions},
    {"divergent_branches", &Counters::divergent_branches},
    {"barriers", &Counters::barriers},
});

}  // namespace gpulab
