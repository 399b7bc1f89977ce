// How many times to time something.
#pragma once

#include <functional>

#include "results/timing.hpp"

namespace gpulab {

// Calls `sample`, which returns microseconds, until the median is stable or time is up.
Timing measure(const std::function<double()>& sample);

}  // namespace gpulab
