#pragma once

#include <functional>

#include "core/geometry.hpp"

namespace gpulab {

// Splits [0, count) over the CPU's cores, calls body(begin, end) for each part and waits.
// `grain` is the fewest items that are worth a thread.
void parallel_for(Index count, Index grain, const std::function<void(Index, Index)>& body);

}  // namespace gpulab
