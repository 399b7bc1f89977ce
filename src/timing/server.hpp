#pragma once

#include <algorithm>

namespace gpulab::timing {

// A part of the GPU that does one thing at a time, in the order of asking. Times are in cycles.
struct Server {
  double free_at = 0;
  double busy = 0;

  // Gives the time at which the work starts.
  double serve(double asked, double cycles) {
    const double start = std::max(asked, free_at);
    free_at = start + cycles;
    busy += cycles;
    return start;
  }
};

}  // namespace gpulab::timing
