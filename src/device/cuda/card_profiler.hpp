#pragma once

#include <memory>

#include "cupti/library.hpp"
#include "device/abilities.hpp"

namespace gpulab::cuda {

// Loads CUPTI at the first call. That throws a MachineError if the toolkit lacks it.
cupti::Library installed_cupti();

// One line, with the fix.
std::string why_no_counters(const cupti::Failure& failure);

struct Card {
  int ordinal = 0;
  std::function<void()> evict_l2, wait;
};

std::unique_ptr<Profiler> make_profiler(cupti::Library library, Card card);

}  // namespace gpulab::cuda
