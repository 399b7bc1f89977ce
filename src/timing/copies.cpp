#include "timing/copies.hpp"

#include "timing/dram.hpp"

namespace gpulab::timing {

double microseconds_to_copy(const GpuSpec& gpu, const Timings& timings, Route route, Index bytes) {
  if (route.from_device && route.to_device)
    return timings.launch_us +
           (1 + Dram::turning_loss) * microseconds_to_fill(gpu, timings, 2 * bytes);
  const double gbs = !route.is_pageable ? timings.pinned_gbs
                     : route.to_device  ? timings.pageable_in_gbs
                                        : timings.pageable_out_gbs;
  return timings.copy_us + static_cast<double>(bytes) / gbs / 1e3;
}

double microseconds_to_fill(const GpuSpec& gpu, const Timings& timings, Index bytes) {
  return static_cast<double>(bytes) / (gpu.peak_bandwidth_gbs * timings.dram_efficiency) / 1e3;
}

}  // namespace gpulab::timing
