#pragma once

#include <functional>

#include "core/geometry.hpp"

namespace gpulab {

// A cluster's scheduler may allow this process fewer than the machine has.
Index usable_cores();

// Splits [0, count) over the CPU's cores, calls body(begin, end) for each part and waits.
// `grain` is the fewest items that are worth a thread.
void parallel_for(Index count, Index grain, const std::function<void(Index, Index)>& body);

}  // namespace gpulab
